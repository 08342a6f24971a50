language: TypeScript
title: Skip known addresses when importing contacts
files:
  src/store.ts: |
    export interface Contact {
      email: string;
      name: string;
    }

    export interface Store {
      allEmails(): Promise<string[]>;
      insert(contact: Contact): Promise<void>;
    }
  src/import.ts: |
    import type { Contact, Store } from "./store";

    /**
     * Resolves once every contact is saved. An address book holds up to 500,000 contacts, and so
     * may an import, whose addresses are distinct and lower-case.
     */
    export async function importContacts(store: Store, contacts: Contact[]): Promise<number> {
      for (const contact of contacts) {
        await store.insert(contact);
      }
      return contacts.length;
    }
edits:
  - path: src/import.ts
    replace: |2
        for (const contact of contacts) {
          await store.insert(contact);
        }
        return contacts.length;
    with: |2
        const known = await store.allEmails();
        const fresh = contacts.filter((contact) => !known.includes(contact.email));
        if (fresh.length === 0) {
          return 0;
        }

        fresh.forEach(async (contact) => {
          await store.insert(contact);
        });
        return fresh.length;
expected:
  - path: src/import.ts
    code: known.includes(contact.email)
    category: performance
    contextNeeded: diff
    comment: includes scans the whole list of known addresses for each contact, which is quadratic and blocks for minutes on a large address book. Use a Set.
  - path: src/import.ts
    code: fresh.forEach(async (contact) => {
    category: correctness
    contextNeeded: diff
    comment: forEach does not wait for its async callbacks, so the function resolves before the contacts are saved and a failed insert becomes an unhandled rejection.
