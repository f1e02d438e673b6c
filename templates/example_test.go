package templates

import (
	"fmt"
	"io/fs"
)

func ExampleFiles() {
	fmt.Println(fs.Glob(Files(), "evidence/*.html"))
	// Output: [evidence/index.html evidence/question.html] <nil>
}
