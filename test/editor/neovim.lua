local function finding(rule)
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic) return diagnostic.code == rule end)
end

local function wait_until(what, condition)
  assert(vim.wait(120000, condition), "timed out until " .. what)
end

vim.cmd.edit("production/values/external-dns.yaml")
wait_until("the values file has its finding", function() return finding("external-dns-no-permissions") ~= nil end)

local rule = "external-dns-bitnami-image"
vim.cmd.edit("staging/dns.tf")
wait_until("the module has its finding", function() return finding(rule) ~= nil end)

vim.api.nvim_win_set_cursor(0, { finding(rule).lnum + 1, 0 })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("add-on", 1, true) ~= nil end })
wait_until("the finding is gone", function() return finding(rule) == nil end)
vim.cmd.wall()
