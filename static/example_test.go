package static

import (
	"fmt"
	"io/fs"
)

func ExampleFiles() {
	fmt.Println(fs.Glob(Files(), "*.svg"))
	// Output: [icon.svg] <nil>
}
