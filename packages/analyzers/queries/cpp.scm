; For C too: this grammar reads it as well as C's own, and the two share their headers.
; A prototype outside a class is a use, so a function's name leads to its body, and back.

(function_definition
  declarator: [
    (function_declarator declarator: (qualified_identifier scope: (_) @owner name: (identifier) @name))
    (_ (function_declarator declarator: (qualified_identifier scope: (_) @owner name: (identifier) @name)))
    (function_declarator
      declarator: (qualified_identifier name: (qualified_identifier scope: (_) @owner name: (identifier) @name)))
  ]
  body: (_) @body
  ; The macro in `int WINAPI run()` is read as a class.
  (#not-match? @owner "^[A-Z_]{4,}$")) @function
(function_definition
  type: (_)
  declarator: [
    (function_declarator declarator: (qualified_identifier name: (identifier) @name))
    (function_declarator declarator: [(identifier) (field_identifier)] @name)
    (_ (function_declarator declarator: [(identifier) (field_identifier)] @name))
    (_ (_ (function_declarator declarator: [(identifier) (field_identifier)] @name)))
  ]
  body: (_) @body) @function
(field_declaration_list
  (function_definition declarator: (function_declarator declarator: (identifier) @name) body: (_) @body) @function)
; Such as `TEST(name) { ... }`, whose first word is a macro.
(function_definition body: (_) @body) @function
(field_declaration
  declarator: [
    (function_declarator declarator: (field_identifier) @name)
    (_ (function_declarator declarator: (field_identifier) @name))
  ]) @function
(lambda_expression body: (_) @body) @function
(preproc_function_def name: (_) @name) @function @global
(class_specifier name: (type_identifier) @name body: (_) @body) @type
(type_definition type: (_ name: (type_identifier) @name body: (_)) @type @global)
(struct_specifier name: (type_identifier) @name body: (_)) @type
(union_specifier name: (type_identifier) @name body: (_)) @type
(enum_specifier name: (type_identifier) @name body: (_)) @type
(namespace_definition
  name: [(namespace_identifier) @name (nested_namespace_specifier (namespace_identifier) @name .)]
  body: (_) @body) @type
(alias_declaration name: (_) @name) @type
(type_definition
  declarator: [
    (type_identifier) @name
    (pointer_declarator declarator: (type_identifier) @name)
    (function_declarator declarator: (_ (pointer_declarator declarator: (type_identifier) @name)))
  ]) @type

(preproc_def name: (_) @name) @value @global
(enum_specifier ["class" "struct"] body: (_ (enumerator name: (_) @name) @value))
(enumerator name: (_) @name) @value @global
(field_declaration
  declarator: [
    (field_identifier) @name
    (pointer_declarator declarator: (field_identifier) @name)
    (reference_declarator (field_identifier) @name)
    (array_declarator declarator: (field_identifier) @name)
    (pointer_declarator declarator: (pointer_declarator declarator: (field_identifier) @name))
    (function_declarator declarator: (_ (pointer_declarator declarator: (field_identifier) @name)))
  ]) @value
(declaration
  declarator: [
    (identifier) @name
    (init_declarator declarator: [(identifier) @name (_ declarator: (identifier) @name)])
  ]) @value
; Keeps a prototype's parameters from being taken for globals.
(declaration
  declarator: [
    (function_declarator parameters: (_) @value)
    (_ (function_declarator parameters: (_) @value))
    (_ (_ (function_declarator parameters: (_) @value)))
  ])
(preproc_params (identifier) @name @value)
(parameter_declaration declarator: (identifier) @name @value)
(optional_parameter_declaration declarator: (identifier) @name @value)
(for_range_loop declarator: (identifier) @name @value)
(pointer_declarator declarator: (identifier) @name @value)
(array_declarator declarator: (identifier) @name @value)
(reference_declarator (identifier) @name @value)
(type_parameter_declaration (type_identifier) @name @value)

(base_class_clause
  [
    (type_identifier) @base
    (template_type name: (_) @base)
    (qualified_identifier name: [(type_identifier) @base (template_type name: (_) @base)])
  ])

(preproc_include path: (string_literal) @import.source @import.all)

(field_expression argument: [(identifier) (this)] @qualifier field: (field_identifier) @member)
(qualified_identifier
  scope: (namespace_identifier) @qualifier
  name: [(identifier) @member (type_identifier) @member (template_function name: (_) @member) (template_type name: (_) @member)]
  (#not-match? @qualifier "^[A-Z_]{4,}$"))
(field_identifier) @member
[(identifier) (type_identifier) (namespace_identifier)] @use
