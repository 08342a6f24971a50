language: Java
title: Give members ten percent off
files:
  src/shop/Money.java: |
    package shop;

    public final class Money {
        private final long cents;

        public Money(long cents) {
            this.cents = cents;
        }

        public long cents() {
            return cents;
        }

        public Money add(Money other) {
            return new Money(cents + other.cents);
        }

        public Money reduceByPercent(int percent) {
            return new Money(cents - cents * percent / 100);
        }
    }
  src/shop/Checkout.java: |
    package shop;

    import java.util.List;

    public final class Checkout {
        private final boolean member;

        public Checkout(boolean member) {
            this.member = member;
        }

        public boolean shipsFree() {
            return member;
        }

        public Money total(List<Money> prices) {
            Money total = prices.stream().reduce(new Money(0), Money::add);
            return total;
        }
    }
edits:
  - path: src/shop/Checkout.java
    replace: |2
              return total;
    with: |2
              if (member) {
                  total.reduceByPercent(10);
              }
              return total;
expected:
  - path: src/shop/Checkout.java
    code: total.reduceByPercent(10);
    category: correctness
    contextNeeded: repo
    comment: Money is immutable and reduceByPercent returns a new value. The result is thrown away, so members pay the full price.
