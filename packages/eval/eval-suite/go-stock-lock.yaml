language: Go
title: Refuse to reserve more than is in stock
files:
  go.mod: |
    module example.com/warehouse

    go 1.22
  stock/stock.go: |
    package stock

    import "sync"

    // Stock is safe for concurrent use.
    type Stock struct {
    	mu     sync.Mutex
    	counts map[string]int
    }

    func New() *Stock {
    	return &Stock{counts: map[string]int{}}
    }

    func (s *Stock) Reserve(item string, amount uint16) bool {
    	s.mu.Lock()
    	if amount == 0 {
    		s.mu.Unlock()
    		return true
    	}
    	// Counts are kept per item, in whole units.
    	// An item that was never added has a count of zero.
    	have := s.counts[item]
    	left := have - int(amount)
    	s.counts[item] = left
    	s.mu.Unlock()
    	return true
    }

    func (s *Stock) Add(item string, amount uint16) {
    	s.mu.Lock()
    	defer s.mu.Unlock()
    	s.counts[item] += int(amount)
    }
edits:
  - path: stock/stock.go
    replace: "\ts.counts[item] = left\n"
    with: "\tif left < 0 {\n\t\treturn false\n\t}\n\ts.counts[item] = left\n"
expected:
  - path: stock/stock.go
    code: return false
    category: correctness
    contextNeeded: file
    comment: This early return leaves the mutex locked, so after one refused reservation every later call blocks for ever.
