<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article PUBLIC "-//NLM//DTD JATS (Z39.96) Journal Publishing DTD v1.2 20190208//EN" "JATS-journalpublishing1.dtd">
<!-- A fictional article. -->
<article xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:mml="http://www.w3.org/1998/Math/MathML">
<front>
<journal-meta><journal-title-group><journal-title>Journal of Naps</journal-title></journal-title-group></journal-meta>
<article-meta>
<article-id pub-id-type="doi">10.5555/NAP.1</article-id>
<title-group><article-title>Walking and sleep<xref ref-type="fn">*</xref></article-title><subtitle>a fictional trial</subtitle></title-group>
<contrib-group>
<contrib contrib-type="author"><name><surname>Quill</surname><given-names>Zoé</given-names></name></contrib>
<contrib contrib-type="editor"><name><surname>Reed</surname><given-names>Ben</given-names></name></contrib>
</contrib-group>
<author-notes><fn fn-type="conflict"><p>None declared.</p></fn></author-notes>
<pub-date><year>2021</year></pub-date>
<permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"/></permissions>
<abstract abstract-type="summary"><p>For lay readers.</p></abstract>
<abstract><sec><title>Results</title><p>Walkers slept longer.</p></sec></abstract>
</article-meta>
</front>
<body>
<sec><title>2. Methods</title>
<sec><title>2.1 Design</title><p>We followed 200 adults (<xref ref-type="table" rid="t1">Table 1</xref>).</p><p>They walked.</p></sec>
</sec>
</body>
<back><ref-list><ref><label>1</label><element-citation><name><surname>Moss</surname><given-names>C</given-names></name><source>Dreams</source><year>2003</year></element-citation></ref></ref-list></back>
<floats-group><table-wrap id="t1"><label>Table 1</label><caption><p>Sleep</p></caption>
<table><thead><tr><th rowspan="2">Group</th><th colspan="2">Hours</th></tr><tr><th>Mean</th><th>SD</th></tr></thead>
<tbody><tr><td>Walkers</td><td>7.1<sup>a</sup></td><td>0.9</td></tr></tbody></table>
<table-wrap-foot><fn><p>SD, standard deviation.</p></fn></table-wrap-foot></table-wrap></floats-group>
</article>
