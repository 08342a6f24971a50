; What JavaScript and TypeScript share.

(function_declaration name: (_) @name body: (_) @body) @function
(generator_function_declaration name: (_) @name body: (_) @body) @function
(method_definition name: (_) @name body: (_) @body) @function
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function
(pair
  key: (property_identifier) @name
  value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function
(assignment_expression
  left: (member_expression property: (_) @name)
  right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function
(arrow_function body: (_) @body) @function
(function_expression name: (_)? @name body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @type
(class name: (_)? @name body: (_) @body) @type

(method_definition
  name: (_) @_method
  body: (statement_block
    (expression_statement
      (assignment_expression left: (member_expression object: (this) property: (_) @name)) @field))
  (#eq? @_method "constructor"))
(variable_declarator name: (identifier) @name) @value
(variable_declarator value: (object (pair key: (property_identifier) @name) @value))
(shorthand_property_identifier_pattern) @name @value
(pair_pattern value: (identifier) @name @value)
(array_pattern (identifier) @name @value)
(arrow_function parameter: (identifier) @name @value)
(for_in_statement left: (identifier) @name @value)
(catch_clause parameter: (identifier) @name @value)

(import_statement (import_clause (identifier) @import.name) source: (_) @import.source)
(import_statement
  (import_clause (namespace_import (identifier) @import.alias))
  source: (_) @import.source)
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @import.name alias: (_)? @import.alias)))
  source: (_) @import.source)
(variable_declarator
  name: (identifier) @import.name
  value: (call_expression
    function: (identifier) @_require
    arguments: (arguments (string) @import.source))
  (#eq? @_require "require"))
(variable_declarator
  name: (object_pattern (shorthand_property_identifier_pattern) @import.name)
  value: (call_expression
    function: (identifier) @_require
    arguments: (arguments (string) @import.source))
  (#eq? @_require "require"))
(export_statement
  (export_clause (export_specifier name: (_) @import.name alias: (_)? @import.alias))
  source: (_) @import.source)
(export_statement "*" @import.all source: (_) @import.source)
[(import_statement) (export_statement source: (_))] @import

(member_expression object: [(identifier) (this)] @qualifier property: (_) @member)
[(property_identifier) (private_property_identifier)] @member
[(identifier) (shorthand_property_identifier)] @use
