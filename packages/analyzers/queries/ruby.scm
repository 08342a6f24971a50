(method name: (setter name: (_) @name) body: (_)? @body) @function
(method name: [(identifier) (constant) (operator)] @name body: (_)? @body) @function
(singleton_method name: (_) @name body: (_)? @body) @function
(call block: [(block body: (_) @body) (do_block body: (_) @body)] @function)
(lambda body: (_) @body) @function
(class name: (constant) @name body: (_)? @body) @type
(module name: (constant) @name body: (_)? @body) @type
(class name: (scope_resolution scope: (_) @owner name: (_) @name) body: (_)? @body) @type
(module name: (scope_resolution scope: (_) @owner name: (_) @name) body: (_)? @body) @type

(method
  name: (_) @_method
  body: (body_statement (assignment left: (instance_variable) @name) @field)
  (#eq? @_method "initialize"))
; Methods that a call makes.
(call
  !receiver
  method: (identifier) @_maker
  arguments: (argument_list (simple_symbol) @name)
  (#match? @_maker "^attr_")) @value
(call
  !receiver
  method: (identifier) @_maker
  arguments: (argument_list . (simple_symbol) @name)
  (#match? @_maker "^(def_|define_method|alias_method|has_|belongs_to$|scope$|let!?$|subject$)")) @value
(alias name: (_) @name) @value
(assignment left: [(identifier) (constant)] @name) @value
(left_assignment_list (identifier) @name @value)
(method_parameters [(identifier) @name @value (_ name: (identifier) @name @value)])
(block_parameters [(identifier) @name @value (_ name: (identifier) @name @value)])
(lambda_parameters (identifier) @name @value)
(exception_variable (identifier) @name @value)

(superclass [(constant) @base (scope_resolution name: (_) @base)])
(call
  !receiver
  method: (identifier) @_mix
  arguments: (argument_list [(constant) @base (scope_resolution name: (_) @base)])
  (#any-of? @_mix "include" "extend" "prepend"))

(call
  !receiver
  method: (identifier) @_require
  arguments: (argument_list . (string) @import.source @import.all)
  (#any-of? @_require "require" "require_relative")) @import

(call
  receiver: [(identifier) @qualifier (constant) @qualifier (self) @qualifier (scope_resolution name: (_) @qualifier)]
  method: (_) @member)
(call receiver: (_) method: (_) @member)
(scope_resolution scope: [(constant) @qualifier (scope_resolution name: (_) @qualifier)] name: (_) @member)
(block_argument (simple_symbol) @member)
[(identifier) (constant) (instance_variable)] @use
