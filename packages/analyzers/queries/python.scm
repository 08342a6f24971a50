(function_definition name: (_) @name body: (_) @body) @function
(lambda body: (_) @body) @function
(class_definition name: (_) @name body: (_) @body) @type

(function_definition
  name: (_) @_method
  body: (block
    (expression_statement
      (assignment left: (attribute object: (identifier) @_self attribute: (_) @name)) @field))
  (#eq? @_method "__init__")
  (#eq? @_self "self"))
(assignment left: (identifier) @name) @value
(pattern_list (identifier) @name @value)
(for_statement left: (identifier) @name @value)
(for_in_clause left: (identifier) @name @value)
(as_pattern_target (identifier) @name @value)
(parameters (identifier) @name @value)
(lambda_parameters (identifier) @name @value)
(typed_parameter (identifier) @name @value)
(default_parameter name: (identifier) @name @value)
(typed_default_parameter name: (identifier) @name @value)

(class_definition
  superclasses: (argument_list
    [(identifier) @base (attribute attribute: (_) @base) (subscript value: (identifier) @base)]))

(import_from_statement module_name: (_) @import.source name: (dotted_name) @import.name)
(import_from_statement
  module_name: (_) @import.source
  name: (aliased_import name: (_) @import.name alias: (_) @import.alias))
(import_from_statement module_name: (_) @import.source (wildcard_import) @import.all)
(import_statement name: (dotted_name) @import.source)
(import_statement name: (aliased_import name: (_) @import.source alias: (_) @import.alias))
[(import_statement) (import_from_statement)] @import

(attribute object: (identifier) @qualifier attribute: (_) @member)
(attribute attribute: (_) @member)
(call
  function: (identifier) @qualifier
  arguments: (argument_list (keyword_argument name: (_) @member)))
(keyword_argument name: (_) @member)
(identifier) @use
