from shipping import shipping_cost


def test_a_small_order_pays_the_flat_rate():
    assert shipping_cost(49) == 5


def test_shipping_is_free_from_fifty():
    assert shipping_cost(50) == 0
