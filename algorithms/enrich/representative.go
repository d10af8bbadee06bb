package enrich

// markRepresentatives marks each row unless one earlier row has over half of its genes. A row with
// no genes represents nothing.
func (t *tester) markRepresentatives(rows []Row, query []int) {
	shared, countedFor := make([]int32, len(rows)), make([]int32, len(rows))
	for i := range rows {
		genes, repeats := rows[i].Genes, false
		for _, gene := range genes {
			for _, earlier := range t.rowsOf[gene] {
				if repeats {
					break
				}
				if countedFor[earlier] != int32(i) {
					countedFor[earlier], shared[earlier] = int32(i), 0
				}
				shared[earlier]++
				repeats = 2*int(shared[earlier]) > len(genes)
			}
			t.rowsOf[gene] = append(t.rowsOf[gene], int32(i))
		}
		rows[i].Representative = len(genes) > 0 && !repeats
	}
	for _, gene := range query {
		t.rowsOf[gene] = nil
	}
}
