declare module 'edmonds-blossom-fixed' {
  /**
   * A maximum-weight matching. Each edge is two vertices and a weight. It gives each vertex's partner
   * or -1, up to the highest vertex that has an edge.
   */
  export default function blossom(edges: number[][], asManyPairsAsPossible: boolean): number[];
}
