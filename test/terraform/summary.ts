const VERDICTS = ["valid", "wrong", "not judged", "skipped"];

/** The count of each verdict, and of each reason for which a trial gave no answer. */
export function summarise(results) {
  const count = (verdict) => results.filter((result) => result.verdict === verdict).length;
  const reasons = new Map();
  for (const { verdict, why } of results.filter(({ verdict }) => verdict !== "valid" && verdict !== "wrong")) {
    reasons.set(`${verdict}: ${why}`, (reasons.get(`${verdict}: ${why}`) ?? 0) + 1);
  }
  const lines = [...reasons].sort((a, b) => b[1] - a[1]).map(([reason, times]) => `  ${times} ${reason}`);
  const total = `Terraform: ${VERDICTS.map((verdict) => `${count(verdict)} ${verdict}`).join(", ")}`;
  return { text: [total, ...lines].join("\n"), hasJudged: count("valid") + count("wrong") > 0 };
}
