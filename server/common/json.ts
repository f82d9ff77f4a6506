export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json };
