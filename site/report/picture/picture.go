// Package picture tells whether a figure that someone supplied is safe to put on a site.
package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
)

var signatures = map[string]string{".png": "\x89PNG", ".jpg": "\xff\xd8\xff", ".jpeg": "\xff\xd8\xff", ".gif": "GIF8"}

// IsInert reports whether a file is a picture that browsers show, and that can run nothing even when it is opened on its own.
func IsInert(name string, data []byte) bool {
	extension := strings.ToLower(path.Ext(name))
	if signature, known := signatures[extension]; known {
		return bytes.HasPrefix(data, []byte(signature))
	}
	if extension != ".svg" || !bytes.Contains(data, []byte("<svg")) {
		return false
	}
	for decoder := xml.NewDecoder(bytes.NewReader(data)); ; {
		if token, err := decoder.Token(); err != nil || isActive(token) {
			return errors.Is(err, io.EOF)
		}
	}
}

func isActive(token xml.Token) bool {
	switch token := token.(type) {
	case xml.ProcInst:
		return token.Target != "xml"
	case xml.Directive:
		return bytes.ContainsRune(token, '[') // Declarations of its own can add elements and attributes.
	case xml.StartElement:
		// An animation can set any attribute, a link's among them.
		return slices.Contains([]string{"script", "foreignObject", "handler", "set", "animate"}, token.Name.Local) ||
			strings.HasSuffix(token.Name.Space, "/xhtml") || slices.ContainsFunc(token.Attr, isActiveAttribute)
	default:
		return false
	}
}

func isActiveAttribute(a xml.Attr) bool {
	if a.Name.Local == "href" {
		return !strings.HasPrefix(a.Value, "#") && !strings.HasPrefix(a.Value, "data:image/png") && !strings.HasPrefix(a.Value, "data:image/jpeg")
	}
	return strings.HasPrefix(strings.ToLower(a.Name.Local), "on")
}
