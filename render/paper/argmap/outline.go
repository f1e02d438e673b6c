package argmap

import "slices"

// Branch is a node in the text outline of a graph.
type Branch struct {
	Node
	// Href leads to the node's item.
	Href string
	// Relation and Strength say how the node bears on its parent. A root has neither.
	Relation, Strength string
	// Parent is the id of the branch above.
	Parent string
	// Repeated is set when the node is given in full elsewhere in the outline.
	Repeated bool
	Branches []Branch
}

// Outline gives every node and edge as a forest, thesis first, in which each
// node lists those that bear on it. The nodes' anchors are on page.
func (g Graph) Outline(page string) []Branch {
	incoming := g.incoming()
	given := make([]bool, len(g.Nodes))
	var grow func(node int) Branch
	grow = func(node int) Branch {
		branch := Branch{Node: g.Nodes[node], Href: page + "#" + g.Nodes[node].ID, Repeated: given[node]}
		if given[node] {
			return branch
		}
		given[node] = true
		for _, edge := range incoming[node] {
			child := grow(edge.From)
			child.Relation, child.Strength, child.Parent = edge.Type, edge.Strength, branch.ID
			branch.Branches = append(branch.Branches, child)
		}
		return branch
	}
	var roots []Branch
	for _, node := range g.topDown() {
		if !given[node] {
			roots = append(roots, grow(node))
		}
	}
	return roots
}

// incoming has, for each node, the edges that bear on it.
func (g Graph) incoming() [][]Edge {
	incoming := make([][]Edge, len(g.Nodes))
	for _, edge := range g.Edges {
		incoming[edge.To] = append(incoming[edge.To], edge)
	}
	return incoming
}

// topDown lists the nodes row by row.
func (g Graph) topDown() []int { return slices.Concat(byRow(g.rows())...) }
