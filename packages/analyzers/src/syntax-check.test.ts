import { expect, test } from "vitest";
import { createSyntaxCheck } from "./index.ts";

const errorsIn = createSyntaxCheck();

test.each([
  ["a.js", "f(1);\n", "f(1;\n"],
  ["a.ts", "let a: number[] = [];\n", "let a: = [;\n"],
  ["a.py", "\uFEFFif a:\r\n    b()\r\n", "if a\n    b()\n"],
  ["a.py", "def f():\n  # c\n    return 1\n", "def f():\nreturn 1\n"],
  ["a.py", "if a:\n    b; c\n    d\n", "if a:\n    b\n      c\n"],
  ["a.py", "if a: b\nelse:\n\tc\nd\n", "if a:\n    b\n  c\n"],
  ["a.py", "if a:\n    b\nelse:\n    c\n", "if a:\n    b\n  else:\n    c\n"],
  ["a.go", "package a\nfunc f() {}\n", "package a\nfunc f() {\n"],
  ["a.rs", "fn f() {}\n", "fn f( {}\n"],
  ["A.java", "class A { int a; }\n", "class A { int a }\n"],
  ["a.php", "<?php f(1);\n", "<?php f(1;\n"],
  ["a.rb", "def f\nend\n", "def f\n"],
  ["a.json", '\uFEFF{"a": 1}', '{"a": 1,}'],
])("%s", async (path, sound, broken) => {
  expect(await errorsIn(path, sound)).toBe(0);
  expect(await errorsIn(path, broken)).toBeGreaterThan(0);
});

test.each([
  ["a.swift", "func ("],
  ["a.cs", "class A { int[] F() => []; }"],
  ["a.c", "int WINAPI f(void);"],
])("with no grammar that can tell, %s has no answer", async (path, text) => {
  expect(await errorsIn(path, text)).toBeNull();
});
