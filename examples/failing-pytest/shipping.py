import math

FREE_FROM = 50
FLAT_RATE = 5


def shipping_cost(total):
    return 0 if total > FREE_FROM else FLAT_RATE
