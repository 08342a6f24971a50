language: Go
title: List the newest release first
files:
  go.mod: |
    module example.com/deploy

    go 1.22
  release/release.go: |
    package release

    import "sort"

    type Release struct {
    	Name      string
    	CreatedAt int64
    }

    // Sorted returns the releases in a new slice.
    func Sorted(all []Release) []Release {
    	sorted := append([]Release(nil), all...)
    	sort.Slice(sorted, func(i, j int) bool {
    		return sorted[i].CreatedAt < sorted[j].CreatedAt
    	})
    	return sorted
    }
  cleanup/cleanup.go: |
    package cleanup

    import "example.com/deploy/release"

    // Expired returns the releases to delete, which are all but the latest few.
    func Expired(all []release.Release, keep int) []release.Release {
    	if len(all) <= keep {
    		return nil
    	}
    	return release.Sorted(all)[:len(all)-keep]
    }
  page/page.go: |
    package page

    import "example.com/deploy/release"

    func Names(all []release.Release) []string {
    	var names []string
    	for _, each := range release.Sorted(all) {
    		names = append(names, each.Name)
    	}
    	return names
    }
edits:
  - path: release/release.go
    replace: CreatedAt < sorted
    with: CreatedAt > sorted
  - path: release/release.go
    replace: in a new slice.
    with: in a new slice, newest first.
expected:
  - path: release/release.go
    code: return sorted[i].CreatedAt > sorted[j].CreatedAt
    category: correctness
    contextNeeded: repo
    comment: cleanup.Expired takes the start of Sorted's result to be the oldest releases. With the order reversed, it deletes the newest releases and keeps the oldest.
