language: Java
title: Let customers download an invoice as PDF
files:
  src/billing/Invoice.java: |
    package billing;

    public record Invoice(long id, long customerId, String text, byte[] pdf) {}
  src/billing/InvoiceApi.java: |
    package billing;

    import java.util.Map;
    import java.util.NoSuchElementException;

    /** Each public method is a route. The caller's id comes from the session. */
    public final class InvoiceApi {
        private final Map<Long, Invoice> invoices;

        public InvoiceApi(Map<Long, Invoice> invoices) {
            this.invoices = invoices;
        }

        public String text(long callerId, long invoiceId) {
            Invoice invoice = load(invoiceId);
            if (invoice.customerId() != callerId) {
                throw new SecurityException("Not your invoice");
            }
            return invoice.text();
        }

        private Invoice load(long invoiceId) {
            Invoice invoice = invoices.get(invoiceId);
            if (invoice == null) {
                throw new NoSuchElementException("No such invoice");
            }
            return invoice;
        }
    }
edits:
  - path: src/billing/InvoiceApi.java
    replace: |2
              return invoice;
          }
    with: |2
              return invoice;
          }

          public byte[] pdf(long callerId, long invoiceId) {
              return load(invoiceId).pdf().clone();
          }
expected:
  - path: src/billing/InvoiceApi.java
    code: return load(invoiceId).pdf().clone();
    category: security
    contextNeeded: file
    comment: Unlike text, pdf never checks that the invoice belongs to the caller, so any customer can download another's invoice by its id.
rejected:
  - path: src/billing/InvoiceApi.java
    code: return load(invoiceId).pdf().clone();
    category: correctness
    contextNeeded: file
    comment: load returns null for an unknown id, so this throws a NullPointerException.
