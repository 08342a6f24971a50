(function_declaration name: (_) @name body: (_)? @body) @function
(method_declaration
  receiver: (parameter_list
    (parameter_declaration
      type: [
        (type_identifier) @owner
        (generic_type type: (_) @owner)
        (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])
      ]))
  name: (_) @name
  body: (_)? @body) @function
(method_elem name: (_) @name) @function
(func_literal body: (_) @body) @function
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type

(field_declaration (field_identifier) @name) @value
(const_spec (identifier) @name) @value
(var_spec (identifier) @name) @value
(parameter_declaration (identifier) @name @value)
(variadic_parameter_declaration name: (_) @name @value)
(short_var_declaration left: (expression_list (identifier) @name)) @value
(range_clause left: (expression_list (identifier) @name @value))

(field_declaration !name type: [(type_identifier) @base (qualified_type name: (_) @base)])

(package_clause (_) @package)
(import_spec name: (dot) @import.all path: (_) @import.source)
(import_spec name: (package_identifier)? @import.alias path: (_) @import.source)

(selector_expression operand: (identifier) @qualifier field: (_) @member)
(qualified_type package: (_) @qualifier name: (_) @member)
(composite_literal
  type: [(type_identifier) @qualifier (qualified_type name: (_) @qualifier)]
  body: (literal_value (keyed_element . (literal_element (identifier) @member))))
(keyed_element . (literal_element (identifier) @member))
(field_identifier) @member
[(identifier) (type_identifier)] @use
