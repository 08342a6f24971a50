(public_field_definition name: (_) @name value: (arrow_function body: (_) @body)) @function
(function_signature name: (_) @name) @function
(method_signature name: (_) @name) @function
(abstract_method_signature name: (_) @name) @function
(abstract_class_declaration name: (_) @name body: (_) @body) @type
(interface_declaration name: (_) @name body: (_) @body) @type
(enum_declaration name: (_) @name body: (_) @body) @type
(type_alias_declaration name: (_) @name) @type

(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @name) @field
(public_field_definition name: (_) @name) @value
(property_signature name: (_) @name) @value
(enum_assignment name: (_) @name) @value
(enum_body name: (_) @name @value)
(required_parameter pattern: (identifier) @name @value)
(optional_parameter pattern: (identifier) @name @value)
(type_parameter name: (_) @name @value)

(extends_clause value: [(identifier) @base (member_expression property: (_) @base)])
(implements_clause
  [(type_identifier) @base (generic_type name: (type_identifier) @base) (nested_type_identifier name: (_) @base)])
(extends_type_clause
  type: [(type_identifier) @base (generic_type name: (type_identifier) @base) (nested_type_identifier name: (_) @base)])

(nested_type_identifier module: (identifier) @qualifier name: (_) @member)
(type_identifier) @use
