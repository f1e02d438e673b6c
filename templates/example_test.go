package templates_test

import (
	"fmt"
	"io/fs"

	"paperaudit/templates"
)

func ExampleFiles() {
	fmt.Println(fs.Glob(templates.Files(), "evidence/*.html"))
	// Output: [evidence/index.html evidence/question.html] <nil>
}
