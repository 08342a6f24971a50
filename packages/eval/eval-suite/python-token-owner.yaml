language: Python
title: Return None for an unknown API token
files:
  app/tokens.py: |
    class UnknownToken(Exception):
        pass


    def find_owner(store, token):
        owner = store.get(token)
        if owner is None:
            raise UnknownToken()
        return owner
  app/guard.py: |
    from app.tokens import UnknownToken, find_owner


    def may_export(store, request):
        try:
            find_owner(store, request.headers.get("X-Token", ""))
        except UnknownToken:
            return False
        return True
  app/greeting.py: |
    from app.tokens import UnknownToken, find_owner


    def greeting(store, token):
        try:
            return f"Hello, {find_owner(store, token).name}"
        except UnknownToken:
            return "Hello"
edits:
  - path: app/tokens.py
    replace: |2
          owner = store.get(token)
          if owner is None:
              raise UnknownToken()
          return owner
    with: |2
          return store.get(token)
  - path: app/greeting.py
    replace: UnknownToken, find_owner
    with: find_owner
  - path: app/greeting.py
    replace: |2
          try:
              return f"Hello, {find_owner(store, token).name}"
          except UnknownToken:
              return "Hello"
    with: |2
          owner = find_owner(store, token)
          return "Hello" if owner is None else f"Hello, {owner.name}"
expected:
  - path: app/tokens.py
    code: return store.get(token)
    category: security
    contextNeeded: repo
    comment: may_export in app/guard.py relies on find_owner raising UnknownToken. Now that it returns None, any token, or none, is allowed to export.
