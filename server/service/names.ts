import { UserError } from "../host/user-error";
import { evaluatedNamesAt } from "../ide/names/evaluated";
import { type FoundName, writtenNameAt } from "../ide/names/written";
import type { Service } from "./api";

/** Every reading of the name at an offset. */
export async function findNames(service: Service, path: string, offset: number): Promise<FoundName[]> {
  const file = service.read(path);
  if (!file) return [];
  const written = writtenNameAt(file, offset);
  const names = written ? [written] : [];
  try {
    const visited = await service.visit([path], (stack) => evaluatedNamesAt(stack, file, offset));
    return [...names, ...visited.flatMap(({ answer }) => answer)];
  } catch (error) {
    // A mistake in the configuration has its diagnostic, and the file alone still says much.
    if (error instanceof UserError) return names;
    throw error;
  }
}
