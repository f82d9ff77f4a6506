import { UserError } from "./user-error";

export function readToday(): string {
  const given = process.env.EKS_PREFLIGHT_TODAY;
  if (!given) return dayOf(new Date());
  const date = new Date(given);
  // A round trip also refuses 30 February, which Date would take as March.
  if (!Number.isNaN(date.getTime()) && dayOf(date) === given) return given;
  throw new UserError(`EKS_PREFLIGHT_TODAY must be a date in the form YYYY-MM-DD, but is ${JSON.stringify(given)}.`);
}

function dayOf(date: Date): string {
  return date.toISOString().slice(0, 10);
}
