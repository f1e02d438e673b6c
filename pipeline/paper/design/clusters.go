package design

import (
	"paperaudit/internal/lang/cue"
	"paperaudit/pipeline/paper/study"
)

var unclustered = way{name: "not allowed for in the analysis", denies: true, with: cue.Of(`analysis|analyses|analysed|analyzed|model*|tests`),
	unless: cue.Of(`sensitivity|secondary|both|also|calculation*|unadjusted|crude|icc, with and without`),
	words: cue.Of(`not|without|no ~2 account*|adjust*|allow*|consider*|correct*|control* ~4 cluster*, not take|taking ~3 account ~3 cluster*,
		not take|taking ~3 cluster* ~3 account, ignor* ~2 cluster*, clustering ~3 not ~1 accounted|considered|taken|adjusted|modelled|modeled, clustering was ignored`)}

// ClusteringIgnored finds that the paper says that its analysis took no account of clusters.
func ClusteringIgnored(paper *study.Paper) *Said {
	return find(paper, lookingBack, study.No, unclustered)
}

var clustering = cue.Of(`clustering|intraclass|intracluster|icc|iccs|multilevel|gee|gees|nested|nesting|sandwich|hierarchical|frailty|glmm,
	intra class|cluster,
	design effect, multi level, mixed ~2 model*|effect*|regression, estimating equation*, random effect*|intercept*|factor, robust ~1 error*|variance|se,
	cluster|school|village|practice level ~1 analy*|summar*|mean*, unit of analysis, clustered ~1 error*|data|design|nature|by|at|within,
	adjust*|account*|allow* ~5 cluster*, coefficient of variation`)

// SpeaksOfClustering reports whether the paper has any word for the likeness of those in one cluster.
func SpeaksOfClustering(paper *study.Paper) bool {
	return study.First(paper.Sentences, func(s *study.Sentence) bool { return s.Part != study.Introduction && clustering.In(s.Text) }) != nil
}

const clusters = `schools|classes|classrooms|villages|communities|practices|clinics|hospitals|wards|centres|centers|districts|worksites|kindergartens|homes|
	teams|clubs|preschools|pharmacies|workplaces|facilities`

var inClusters = way{name: "in clusters", unless: cue.Of(`patients|participants|children|students|women|adults from|at|in ~5 were`), words: cue.Of(
	`cluster randomi*|rct, randomised|randomized ~1 cluster, randomi* ~4 cluster|school|class|village|practice level,
		` + clusters + ` were ?then randomised|randomized, ` + clusters + ` were ?then randomly assigned|allocated,
	randomised|randomized # ~2 ` + clusters + `, randomly assigned|allocated # ~2 ` + clusters + `,
		randomi* was ?done|performed by school|class|classroom|village|practice|ward, ` + clusters + ` were matched|paired|stratified ~6 and ?then randomly|randomi*,
		unit of randomi* was ~2 school|class|village|practice|clinic|ward`)}

// ClustersAllocated finds that whole schools, practices or the like were randomised.
func ClustersAllocated(paper *study.Paper) *Said {
	return find(paper, settingOut, study.Yes, inClusters)
}
