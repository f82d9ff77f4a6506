provider:
  name: aws

txtOwnerId: bookshop-production
policy: sync
domainFilters:
  - bookshop.test

serviceAccount:
  name: external-dns
  annotations:
    eks.amazonaws.com/role-arn: ${role_arn}
