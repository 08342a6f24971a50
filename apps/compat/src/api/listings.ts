import { join } from "node:path";
import { appListings } from "./apps.ts";
import { packageListings } from "./packages.ts";

export const API_FOLDER = join(import.meta.dirname, "../../api");

/** What each file of `API_FOLDER` should hold. */
export function currentListings(): Record<string, string> {
  return { ...packageListings(), ...appListings() };
}
