language: Go
title: Refuse a manifest over 1 MiB
files:
  go.mod: |
    module example.com/manifest

    go 1.22
  manifest.go: |
    package manifest

    import (
    	"fmt"
    	"io"
    )

    // Read returns a manifest's bytes. The caller closes the source.
    func Read(source io.Reader) ([]byte, error) {
    	data, err := io.ReadAll(source)
    	if err != nil {
    		return nil, fmt.Errorf("read manifest: %w", err)
    	}
    	return data, nil
    }
edits:
  - path: manifest.go
    replace: // Read returns
    with: "const maxBytes = 1 << 20\n\n// Read returns"
  - path: manifest.go
    replace: io.ReadAll(source)
    with: io.ReadAll(io.LimitReader(source, maxBytes+1))
  - path: manifest.go
    replace: "\treturn data, nil\n"
    with: "\tif len(data) > maxBytes {\n\t\treturn nil, fmt.Errorf(\"manifest is over %d bytes\", maxBytes)\n\t}\n\treturn data, nil\n"
expected: []
rejected:
  - path: manifest.go
    code: maxBytes+1
    category: correctness
    contextNeeded: diff
    comment: The limit is off by one, so a manifest of one byte too many is accepted.
