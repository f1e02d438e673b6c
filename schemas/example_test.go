package schemas

import "fmt"

func ExampleRecord_Counts() {
	record := Record{Issues: []Issue{
		{Severity: SeverityMajor, Category: "overreach"},
		{Severity: SeverityMinor, Category: "overreach"},
	}}
	counts := record.Counts()
	fmt.Println(counts.Issues, counts.Categories)
	// Output: map[major:1 minor:1] map[overreach:2]
}
