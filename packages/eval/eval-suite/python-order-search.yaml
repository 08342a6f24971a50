language: Python
title: Let customers sort and page their orders
files:
  shop/orders.py: |
    PAGE_SIZE = 20


    def list_orders(db, customer_id):
        query = "SELECT id, total, placed_at FROM orders WHERE customer_id = ? ORDER BY id"
        return db.execute(query, (customer_id,)).fetchall()
  shop/views.py: |
    from shop.orders import list_orders


    def orders_view(request):
        return {"orders": list_orders(request.db, request.customer_id)}
edits:
  - path: shop/orders.py
    replace: |
      def list_orders(db, customer_id):
          query = "SELECT id, total, placed_at FROM orders WHERE customer_id = ? ORDER BY id"
          return db.execute(query, (customer_id,)).fetchall()
    with: |
      def list_orders(db, customer_id, sort="id", page=1):
          """Returns one page of a customer's orders. The first page is 1."""
          offset = page * PAGE_SIZE
          query = (
              "SELECT id, total, placed_at "
              "FROM orders "
              "WHERE customer_id = ? "
              f"ORDER BY {sort}, id "
              "LIMIT ? OFFSET ?"
          )
          return db.execute(query, (customer_id, PAGE_SIZE, offset)).fetchall()
  - path: shop/views.py
    replace: |2
          return {"orders": list_orders(request.db, request.customer_id)}
    with: |2
          sort = request.args.get("sort", "id")
          page = max(request.args.get("page", 1, type=int), 1)
          return {"orders": list_orders(request.db, request.customer_id, sort, page)}
expected:
  - path: shop/orders.py
    code: offset = page * PAGE_SIZE
    category: correctness
    contextNeeded: diff
    comment: Pages count from 1, so the offset skips a whole page and the first 20 orders can never be listed. It should be (page - 1) * PAGE_SIZE.
  - path: shop/orders.py
    code: ORDER BY {sort}
    category: security
    contextNeeded: diff
    comment: The sort parameter goes from the query string into the SQL unchecked, which allows SQL injection. Allow only known column names.
rejected:
  - path: shop/views.py
    code: page = max(
    category: correctness
    contextNeeded: diff
    comment: A page of zero or less gives a negative offset.
