/** Where a module's table keeps a topic such as "variables" for one submodule. */
export function headingIn(submodule: string, topic: string): string {
  return submodule === "" ? topic : `${submodule}: ${topic}`;
}
