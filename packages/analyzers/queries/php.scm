(function_definition name: (_) @name body: (_) @body) @function
(method_declaration name: (_) @name body: (_)? @body) @function
(anonymous_function body: (_) @body) @function
(arrow_function body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @type
(interface_declaration name: (_) @name body: (_) @body) @type
(trait_declaration name: (_) @name body: (_) @body) @type
(enum_declaration name: (_) @name body: (_) @body) @type
(anonymous_class body: (_) @body) @type

(property_promotion_parameter name: (variable_name (name) @name)) @field
(property_element name: (variable_name (name) @name)) @value
(const_element . (name) @name) @value
(enum_case name: (_) @name) @value
; A variable keeps its `$`, so that it hides no function of its name.
(simple_parameter name: (_) @name @value)
(assignment_expression left: (variable_name) @name) @value

(base_clause [(name) @base (qualified_name (name) @base)])
(class_interface_clause [(name) @base (qualified_name (name) @base)])
(use_declaration [(name) @base (qualified_name (name) @base)])

(namespace_definition name: (_) @import.source @import.all @import)
(namespace_use_declaration
  (namespace_use_clause
    (qualified_name (namespace_name) @import.source (name) @import.name)
    alias: (_)? @import.alias))
(namespace_use_declaration
  (namespace_name) @import.source
  body: (namespace_use_group (namespace_use_clause . (name) @import.name alias: (_)? @import.alias)))
(namespace_use_declaration) @import

([
  (member_call_expression object: (variable_name (name) @qualifier) name: (name) @member)
  (member_access_expression object: (variable_name (name) @qualifier) name: (name) @member)
] (#eq? @qualifier "this"))
(member_call_expression object: (variable_name) @qualifier name: (name) @member)
(member_access_expression object: (variable_name) @qualifier name: (name) @member)
(member_call_expression name: (name) @member)
(member_access_expression name: (name) @member)
(nullsafe_member_call_expression name: (name) @member)
(nullsafe_member_access_expression name: (name) @member)
(scoped_call_expression scope: (_) @qualifier name: (name) @member)
(scoped_property_access_expression scope: (_) @qualifier name: (variable_name (name) @member))
(class_constant_access_expression . (_) @qualifier (name) @member)
(function_call_expression function: (name) @use)
(scoped_call_expression scope: (name) @use)
(scoped_property_access_expression scope: (name) @use)
(class_constant_access_expression . (name) @use)
; Not every `name` is a use, since each variable holds one.
(object_creation_expression (name) @use)
(qualified_name (name) @use)
(named_type (name) @use)
(attribute (name) @use)
(base_clause (name) @use)
(class_interface_clause (name) @use)
(use_declaration (name) @use)
(namespace_use_clause . (name) @use)
(binary_expression (name) @use)
(argument !name (name) @use)
(assignment_expression right: (name) @use)
(return_statement (name) @use)
