package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"paperaudit/pipeline"
)

func TestTheNoticesCoverWhatIsLinked(t *testing.T) {
	modules, err := linkedModules("linux")
	if err != nil {
		t.Fatal(err)
	}
	text, err := notices(modules)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\nGo go1.", "\ngithub.com/alecthomas/kong v", "Bigelow & Holmes", "The PDFium Authors", "Eclipse Public License - v 1.0"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(text, "chromedp") {
		t.Error("the notices name a module that only tests use")
	}
}

func TestDoubtfulTermsStopARelease(t *testing.T) {
	for want, modules := range map[string]map[string]*module{
		"has no licence file": {"example.org/bare": {files: fstest.MapFS{"notice.go": {}}}},
		"was not written for": {carriers[0]: {version: "v99.0.0", files: fstest.MapFS{"LICENSE": {}}}},
	} {
		if _, err := notices(modules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAReleaseHasTheProgramsVersion(t *testing.T) {
	config, err := os.ReadFile("../../../../.goreleaser.yaml")
	if err != nil || !strings.Contains(string(config), "version_template: "+pipeline.Version+"\n") {
		t.Errorf("version_template in .goreleaser.yaml is not %s (%v)", pipeline.Version, err)
	}
	if err := write("0.0.1", t.TempDir()+"/notices.txt"); err == nil {
		t.Error("a release of another version went ahead")
	}
}
