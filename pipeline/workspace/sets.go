package workspace

import (
	"io/fs"
	"sync"

	"paperaudit/internal/folder"
	"paperaudit/pipeline/read/jats"
	"paperaudit/pipeline/workspace/intake"
	"paperaudit/schemas"
)

// An archive serves several articles in one XML file. Each is a source of its own, named as in "set.xml#PMC123.xml" and
// known by the hash of its own text. The file is then no paper's, and so never goes out under one article's licence.

// withArticles puts each set's articles in its place.
func (c *Contents) withArticles(found []schemas.Source) (sources []schemas.Source) {
	const headSize = 4 << 10
	for _, source := range found {
		var articles []jats.Article
		if source.Format == schemas.FormatJATS {
			if head, _ := c.files.Head(source.File, headSize); jats.MayBeSet(head) { // Extraction says why a file cannot be read.
				articles = c.articlesOf(source.File)
			}
		}
		for _, article := range articles {
			sources = append(sources, schemas.Source{File: intake.ArticleFile(source.File, article.Name), Format: source.Format, SHA256: folder.Sum(article.Data)})
		}
		if articles == nil {
			sources = append(sources, source)
		}
	}
	return sources
}

// splitSet is the set that was last split. Papers are read in order, so its articles come together.
type splitSet struct {
	sync.Mutex
	hash     string
	articles []jats.Article
}

func (c *Contents) articlesOf(set string) []jats.Article {
	c.lastSet.Lock()
	defer c.lastSet.Unlock()
	if hash := c.files.Hash(set); hash != c.lastSet.hash {
		data, _ := c.files.Read(set) // Extraction says why a file cannot be read.
		c.lastSet.hash, c.lastSet.articles = hash, jats.Split(data)
	}
	return c.lastSet.articles
}

// readFile returns a file, or an article of a set.
func (c *Contents) readFile(file string) ([]byte, error) {
	set := intake.SetOf(file)
	if set == "" || c.files.Exists(file) {
		return c.files.Read(file)
	}
	for _, article := range c.articlesOf(set) {
		if intake.ArticleFile(set, article.Name) == file {
			return article.Data, nil
		}
	}
	return nil, fs.ErrNotExist
}
