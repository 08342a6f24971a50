def total(items):
    return sum(items)


def average(items):
    return total(items) / len(items)
