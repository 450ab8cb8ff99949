// Package choice is the one ranking: which translation of a term is right here, and why.
//
// It follows Mascarell, Fishel and Volk (2015) in looking for triggers in the preceding
// sentences, but lets no single one decide. A scene gathers what surrounds a segment. A hearing
// compares it with every use of a term in the memory, and tallies for each translation how many
// uses had the same neighbours, words, triggers and topic, and what this document chose before.
// A softmax fitted on held-out documents turns the tallies into probabilities.
//
// Since the tallies are counted afresh from uses, a segment is never evidence for itself,
// and a reason can be checked: it is a word without which the ranking moves.
package choice
