language: TypeScript
title: Expire password-reset links after 30 minutes
files:
  src/clock.ts: |
    /** Seconds since the epoch. */
    export function now(): number {
      return Math.floor(Date.now() / 1000);
    }
  src/reset-links.ts: |
    import { now } from "./clock";

    export interface ResetLink {
      userId: string;
      createdAt: number;
      used: boolean;
    }

    export function createLink(userId: string): ResetLink {
      return { userId, createdAt: now(), used: false };
    }

    export function isUsable(link: ResetLink): boolean {
      return !link.used;
    }
edits:
  - path: src/reset-links.ts
    replace: |
      export function isUsable(link: ResetLink): boolean {
        return !link.used;
    with: |
      export function isUsable(link: ResetLink): boolean {
        const lifetime = 30 * 60 * 1000;
        return !link.used && now() - link.createdAt < lifetime;
expected:
  - path: src/reset-links.ts
    code: const lifetime = 30 * 60 * 1000;
    category: security
    contextNeeded: repo
    comment: now() returns seconds and the lifetime is in milliseconds, so a reset link stays usable for about three weeks instead of 30 minutes.
