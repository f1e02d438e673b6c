package static_test

import (
	"fmt"
	"io/fs"

	"paperaudit/static"
)

func ExampleFiles() {
	fmt.Println(fs.Glob(static.Files(), "*.svg"))
	// Output: [icon.svg] <nil>
}
