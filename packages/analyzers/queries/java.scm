(method_declaration name: (_) @name body: (_)? @body) @function
(constructor_declaration name: (_) @name body: (_) @body) @function
(annotation_type_element_declaration name: (_) @name) @function
(lambda_expression body: (_) @body) @function
(class_declaration name: (_) @name body: (_) @body) @type
(interface_declaration name: (_) @name body: (_) @body) @type
(enum_declaration name: (_) @name body: (_) @body) @type
(record_declaration name: (_) @name body: (_) @body) @type
(annotation_type_declaration name: (_) @name body: (_) @body) @type

(variable_declarator name: (_) @name) @value
(enum_constant name: (_) @name) @value
(formal_parameter name: (_) @name @value)
(catch_formal_parameter name: (_) @name @value)
(enhanced_for_statement name: (_) @name @value)
(resource name: (_) @name @value)
(lambda_expression parameters: (identifier) @name @value)
(inferred_parameters (identifier) @name @value)

(superclass [(type_identifier) @base (generic_type (type_identifier) @base)])
(type_list [(type_identifier) @base (generic_type (type_identifier) @base)])

(package_declaration [(identifier) (scoped_identifier)] @import.source @import.all)
(import_declaration (scoped_identifier scope: (_) @import.source name: (_) @import.name) . ";")
(import_declaration (scoped_identifier) @import.source (asterisk) @import.all)
[(import_declaration) (package_declaration)] @import

(method_invocation object: [(identifier) (this) (super)] @qualifier name: (_) @member)
(method_invocation object: (_) name: (_) @member)
(field_access object: [(identifier) (this)] @qualifier field: (_) @member)
(field_access field: (_) @member)
(method_reference . (_) @qualifier (identifier) @member)
(scoped_type_identifier . (_) @qualifier (type_identifier) @member)
[(identifier) (type_identifier)] @use
