(method_declaration name: (_) @name body: (_)? @body) @function
(constructor_declaration name: (_) @name body: (_)? @body) @function
(local_function_statement name: (_) @name body: (_)? @body) @function
(operator_declaration body: (_) @body) @function
(lambda_expression body: (_) @body) @function
(class_declaration name: (_) @name body: (_)? @body) @type
(struct_declaration name: (_) @name body: (_)? @body) @type
(record_declaration name: (_) @name body: (_)? @body) @type
(interface_declaration name: (_) @name body: (_)? @body) @type
(enum_declaration name: (_) @name body: (_) @body) @type
(delegate_declaration name: (_) @name) @type

(property_declaration name: (_) @name) @value
(event_declaration name: (_) @name) @value
(enum_member_declaration name: (_) @name) @value
(variable_declarator name: (_) @name) @value
(parameter name: (_) @name @value)
(parameter_list name: (_) @name @value)
(type_parameter name: (_) @name @value)
(implicit_parameter) @name @value
(foreach_statement left: (identifier) @name @value)
(catch_declaration name: (_) @name @value)
(declaration_expression name: (_) @name @value)
(declaration_pattern name: (_) @name @value)
(tuple_pattern name: (_) @name @value)

(base_list
  [
    (identifier) @base
    (generic_name (identifier) @base)
    (qualified_name name: (identifier) @base)
    (primary_constructor_base_type type: (identifier) @base)
  ])

(using_directive !name [(identifier) (qualified_name)] @import.source @import.all)
(using_directive
  name: (_) @import.alias
  (qualified_name qualifier: (_) @import.source name: (identifier) @import.name))
(namespace_declaration name: (_) @import.source @import.all @import)
(file_scoped_namespace_declaration name: (_) @import.source @import.all @import)
(using_directive) @import

(member_access_expression
  expression: [(identifier) "this" "base"] @qualifier
  name: [(identifier) @member (generic_name (identifier) @member)])
(member_access_expression name: [(identifier) @member (generic_name (identifier) @member)])
(conditional_access_expression
  condition: (identifier) @qualifier
  (member_binding_expression name: (identifier) @member))
(member_binding_expression name: [(identifier) @member (generic_name (identifier) @member)])
(object_creation_expression
  type: (identifier) @qualifier
  initializer: (initializer_expression (assignment_expression left: (identifier) @member)))
(initializer_expression (assignment_expression left: (identifier) @member))
(argument name: (_) @member)
(identifier) @use
