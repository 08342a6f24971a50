import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { API_FOLDER, currentListings } from "./listings.ts";

const listings = currentListings();
rmSync(API_FOLDER, { recursive: true, force: true });
mkdirSync(API_FOLDER);
for (const [name, text] of Object.entries(listings)) writeFileSync(join(API_FOLDER, name), text);
