; An extension belongs to the type before its name.
(function_declaration
  [(user_type (identifier) @owner) (nullable_type (user_type (identifier) @owner))]
  name: (_) @name
  (function_body)? @body) @function
(function_declaration name: (_) @name (function_body)? @body) @function
(secondary_constructor "constructor" @name (block)? @body) @function
(anonymous_initializer (block) @body) @function
(lambda_literal "{" . (_) @body) @function
(class_declaration name: (_) @name [(class_body) (enum_class_body)]? @body) @type
(object_declaration name: (_) @name (class_body)? @body) @type
(object_literal (class_body) @body) @type
(type_alias type: (identifier) @name) @type

(property_declaration (user_type (identifier) @owner) (variable_declaration . (identifier) @name)) @value
(property_declaration (variable_declaration . (identifier) @name)) @value
(class_parameter (identifier) @name . ":") @value
(enum_entry (identifier) @name) @value
(variable_declaration . (identifier) @name @value)
(parameter . (identifier) @name @value)
(type_parameter (identifier) @name @value)
(catch_block (identifier) @name @value)

(delegation_specifier [(user_type (identifier) @base) (_ (user_type (identifier) @base))])

(package_header (qualified_identifier) @import.source @import.all)
(import (qualified_identifier) @import.source "*" @import.all)
(import (qualified_identifier (identifier) @import.name .) @import.source .)
(import (qualified_identifier (identifier) @import.name .) @import.source (identifier) @import.alias)
[(import (qualified_identifier)) (package_header)] @import

(navigation_expression . [(identifier) (this_expression) (super_expression)] @qualifier (identifier) @member)
(navigation_expression (_) (identifier) @member)
(user_type (identifier) @qualifier . (identifier) @member)
(call_expression . (identifier) @qualifier (value_arguments (value_argument . (identifier) @member . "=")))
(value_argument . (identifier) @member . "=")
(identifier) @use
