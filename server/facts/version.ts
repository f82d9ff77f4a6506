export { parseConstraint, type Constraint, type ConstraintTarget } from "./version/constraint";
export { newestChartVersion } from "./version/helm-range";
export { atLeast, compareVersions, majorOf, normalVersion } from "./version/order";
