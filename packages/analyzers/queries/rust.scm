(function_item name: (_) @name body: (_) @body) @function
(function_signature_item name: (_) @name) @function
(macro_definition name: (_) @name) @function
(closure_expression body: (_) @body) @function
(struct_item name: (_) @name) @type
(union_item name: (_) @name) @type
(enum_item name: (_) @name body: (_) @body) @type
(trait_item name: (_) @name body: (_) @body) @type
(type_item name: (_) @name) @type
(impl_item
  type: [(type_identifier) @owner (generic_type type: (_) @owner) (scoped_type_identifier name: (_) @owner)]
  body: (_) @body) @type

(field_declaration name: (_) @name) @value
(enum_variant name: (_) @name) @value
(const_item name: (_) @name) @value
(static_item name: (_) @name) @value
(let_declaration pattern: (identifier) @name) @value
(parameter pattern: (identifier) @name @value)
(closure_parameters (identifier) @name @value)
(tuple_pattern (identifier) @name @value)
(for_expression pattern: (identifier) @name @value)

(impl_item
  trait: [(type_identifier) @base (generic_type type: (type_identifier) @base) (scoped_type_identifier name: (_) @base)])

(use_declaration argument: (scoped_identifier path: (_) @import.source name: (_) @import.name))
(use_list (scoped_identifier path: (_) @import.source name: (_) @import.name))
(scoped_use_list path: (_) @import.source list: (use_list (identifier) @import.name))
(scoped_use_list path: (_) @import.source list: (use_list (self)))
(scoped_use_list
  path: (_) @import.source
  list: (use_list (use_as_clause path: (identifier) @import.name alias: (_) @import.alias)))
(use_as_clause
  path: (scoped_identifier path: (_) @import.source name: (_) @import.name)
  alias: (_) @import.alias)
(use_wildcard (_) @import.source) @import.all
(mod_item name: (_) @import.source !body)
(use_declaration) @import

(scoped_identifier path: [(identifier) @qualifier (scoped_identifier name: (_) @qualifier)] name: (_) @member)
(scoped_type_identifier path: [(identifier) @qualifier (scoped_identifier name: (_) @qualifier)] name: (_) @member)
(field_expression value: [(identifier) (self)] @qualifier field: (_) @member)
(field_identifier) @member
; A macro's arguments are only tokens.
(token_tree "." . (identifier) @member)
[(identifier) (type_identifier)] @use
