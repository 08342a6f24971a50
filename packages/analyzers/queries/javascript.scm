(field_definition property: (_) @name value: (arrow_function body: (_) @body)) @function
(field_definition property: (_) @name) @value
(formal_parameters (identifier) @name @value)
(assignment_pattern left: (identifier) @name @value)

(class_heritage [(identifier) @base (member_expression property: (_) @base)])
