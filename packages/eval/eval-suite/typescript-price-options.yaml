language: TypeScript
title: Give formatPrice an options object
files:
  src/price.ts: |
    export function formatPrice(cents: number, currency = "USD", locale = "en-US"): string {
      return new Intl.NumberFormat(locale, { style: "currency", currency }).format(cents / 100);
    }
  src/receipt.ts: |
    import { formatPrice } from "./price";

    export function receiptLine(name: string, cents: number, locale: string): string {
      return `${name}: ${formatPrice(cents, "EUR", locale)}`;
    }
  src/badge.ts: |
    import { formatPrice } from "./price";

    export function savingBadge(cents: number): string {
      return `Save ${formatPrice(cents)}`;
    }
edits:
  - path: src/price.ts
    replace: |
      export function formatPrice(cents: number, currency = "USD", locale = "en-US"): string {
    with: |
      export interface PriceOptions {
        currency?: "USD" | "EUR";
        locale?: string;
      }

      export function formatPrice(cents: number, options: PriceOptions = {}): string {
        const { currency = "USD", locale = "en-US" } = options;
  - path: src/receipt.ts
    replace: '"EUR", locale)'
    with: '{ currency: "EUR", locale })'
expected: []
rejected:
  - path: src/price.ts
    code: "options: PriceOptions = {}"
    category: correctness
    contextNeeded: repo
    comment: The signature changed, and callers that still pass the currency by position will break.
