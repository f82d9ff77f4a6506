import { availableParallelism } from "node:os";

export const JOBS = Number(process.env.PLAN_JOBS ?? availableParallelism());
