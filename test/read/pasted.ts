// What people paste, all of one toggling grid.

const ROWS = ['1100', '0110', '0111'];

/** Writes each row by a template, in which `@` stands for its cells, `#` for its number from 0 and `§` from 1. */
function each(template: string, between: string, separator = ', ', spell = ['0', '1']): string {
  const line = (row: string, at: number) =>
    template.replace(/[@#§]/g, (mark) =>
      mark === '@' ? [...row].map((cell) => spell[cell]).join(separator) : String(at + Number(mark === '§')),
    );
  return ROWS.map(line).join(between);
}
const list = (template: string, between = ', ') => each(template, between);
const lines = (template: string, separator: string, spell?: string[]) => `${each(template, '\n', separator, spell)}\n`;

export const PASTED_ROWS = ROWS;

/** Code, which is read without a note. */
export const CODE: Record<string, string> = {
  Go: `grid := [][]int{\n${list('\t{@},', '\n')}\n}`,
  'Go with sizes': `var grid = [3][4]int{${list('[4]int{@}')}}`,
  C: `static const int grid[3][4] = {\n${list('  {@}', ', /* next */\n')}\n};`,
  'C++': `std::vector<std::vector<int>> grid{${list('{@}')}};`,
  'C++ arrays': `std::array<std::array<int, 4>, 3> grid = {{${list('{@}')}}};`,
  'C#': `int[,] grid = new int[3, 4]\n{\n${list('  { @ }', ',\n')}\n};`,
  'C# jagged': `var grid = new[] { ${list('new[] { @ }')} };`,
  'C# lists': `var grid = new List<List<int>>() { ${list('new List<int>() { @ }')} };`,
  Java: `List<List<Integer>> grid = List.of(${list('List.of(@)')});`,
  'Java, wrapped': `var grid = Arrays.asList(${list('new ArrayList<>(Arrays.asList(@))')});`,
  Swift: `let grid: [[Int]] = [${list('[@]')}]`,
  Kotlin: `val grid: List<List<Int>> = listOf(\n${list('    listOf(@),', '\n')}\n)`,
  Scala: `val grid: Array[Array[Int]] = Array(${list('Array(@)')})`,
  Dart: `final grid = <List<int>>[${list('<int>[@]')}];`,
  Rust: `let grid = vec![${each('vec![@]', ', ', ', ', ['0u8', '1_u8'])}];`,
  'Rust slices': `let grid: &[&[u8]] = &[${list('&[@]')}];`,
  'Rust strings': `vec![${each('"@".to_string()', ', ', '')}]`,
  'Rust, strings from': `vec![${each('String::from("@")', ', ', '')}]`,
  Haskell: `grid = [ ${list('[@] -- a row', '\n       , ')}\n       ] :: [[Int]]`,
  OCaml: `let grid = [| ${each('[|@|]', '; ', '; ')} |];;`,
  'F#': `let grid = array2D [${each('[@]', '; ', '; ')}]`,
  Erlang: `Grid = [${list('[@]')}].`,
  Lisp: `(defparameter *grid* '(${each('(@)', '\n  ', ' ')}))`,
  Scheme: `(define grid (list ${each('(list @)', ' ', ' ')}))`,
  'a quoted list': `'(${each('(@)', ' ', ' ')})`,
  Clojure: `(def grid [${each('[@]', '\n           ', ' ')}])`,
  PHP: `$grid = array(${list('array(@)')});`,
  Lua: `local grid = {\n${list('  {@}, -- a row', '\n')}\n}`,
  Perl: `my @grid = (${list('[@]')});`,
  PowerShell: `$grid = @(${list('%(@)').replaceAll('%', '@')})`,
  Ruby: `grid = Matrix[${list('[@]')}]`,
  'Python tuples': `grid: tuple[tuple[int, ...], ...] = (${list('(@)')})`,
  R: `grid <- rbind(${each('c(@)', ',\n  ', ', ', ['0L', '1L'])})`,
  Mathematica: `grid = {${list('{@}')}};`,
  Maxima: `matrix(${list('[@]')});`,
  torch: `tensor([${each('[@]', ',\n        ', ', ', ['0.', '1.'])}], device='cuda:0', dtype=torch.float16)`,
  TensorFlow: `tf.Tensor(\n[${each('[@]', '\n ', ' ')}], shape=(3, 4), dtype=int32)`,
  IPython: `Out[1]: array([${list('[@]', ',\n')}])`,
  'a list of arrays': `[${list('array([@])')}]`,
  'printed tuples': list('(@)', '\n'),
  "Go's print": `[${each('[@]', ' ', ' ')}]`,
  'a test': `assertEquals(2, solve(new int[][] {${list('{@}')}}));`,
  'comments after rows': lines('@ // a row', ' '),
  exponents: lines('@', ' ', ['0.000000000000000000e+00', '1.000000000000000000e+00']),
  'a box': `+---+---+---+---+\n${lines('| @ |\n+---+---+---+---+', ' | ')}`,
  'one box around all': `┌─────────┐\n${lines('│ @ │', ' ')}└─────────┘`,
  'bars between cells': lines('@', '|'),
};

/** Texts of which something is skipped or reinterpreted, and what a note must say. */
export const NOTED: Record<string, [string, RegExp]> = {
  MATLAB: [`A = [${each('@', '; ')}];`, /3 rows/],
  'MATLAB on lines': [`A = [${each('@', ';  % a row\n', ' ')}]`, /3 rows/],
  Julia: [`A = Bool[${each('@', '\n     ', ' ')}]`, /3 rows/],
  'Perl words': [`my @rows = qw(${each('@', ' ', '')});`, /each item/],
  "Go's print of strings": [`[${each('@', ' ', '')}]`, /each item/],
  'Haskell with a signature': [`grid :: [[Int]]\ngrid = [${list('[@]')}]`, /title/],
  'a script': [`import numpy as np\n\ngrid = np.array([${list('[@]')}])\nprint(grid)\n`, /after the grid/],
  'a prompt': [`>>> grid\narray([${list('[@]')}])`, /title/],
  'a logged call': [`const grid = [${list('[@]')}];\nconsole.log(findSolution(grid));`, /after the grid/],
  'NumPy truths': [`[${each('[@]', '\n ', ' ', ['False', ' True'])}]`, /false as 0/],
  'JSON truths': [`[${each('[@]', ',', ',', ['false', 'true'])}]`, /false as 0/],
  'NumPy signs': [`[${each('[@]', '\n ', ' ', ['-1.', ' 1.'])}]`, /-1 as 0/],
  'signs in strings': [`[${each('"@"', ', ', '', ['-', '+'])}]`, /- as 0/],
  'spaced signs': [lines('@', ' ', ['-', '+']), /- as 0/],
  'signs below a title': [`Level 1\n${lines('@', '', ['-', '+'])}`, /- as 0/],
  'signed ones': [lines('@', ',', ['-1', '+1']), /-1 as 0/],
  'signed ones below a size': [`3 4\n${lines('@', ' ', ['-1', '1'])}`, /size/],
  "a spreadsheet's truths": [lines('@', '\t', ['FALSE', 'TRUE']), /false as 0/],
  "MATLAB's print": [`A =\n\n${lines('     @', '     ')}`, /title/],
  "Julia's print": [`3×4 Matrix{Int64}:\n${lines(' @', '  ')}`, /title/],
  "Julia's frame": [
    `3×4 DataFrame\n Row │ x1     x2     x3     x4\n     │ Int64  Int64  Int64  Int64\n─────┼──────\n${lines('   § │     @', '      ')}`,
    /numbers the rows/,
  ],
  "R's matrix": [`     [,1] [,2] [,3] [,4]\n${lines('[§,]    @', '    ')}`, /numbers the rows/],
  "R's frame": [`  V1 V2 V3 V4\n${lines('§  @', '  ')}`, /numbers the rows/],
  "R's tibble": [
    `# A tibble: 3 × 4\n  a b c d\n  <dbl> <dbl> <dbl> <dbl>\n${lines('§     @', '     ')}`,
    /numbers the rows/,
  ],
  "R's CSV": [`"","V1","V2","V3","V4"\n${lines('"§",@', ',')}`, /numbers the rows/],
  pandas: [`   0  1  2  3\n${lines('#  @', '  ')}\n[3 rows x 4 columns]`, /numbers the rows/],
  'pandas with names': [
    `       a      b      c      d\n${lines('#  @', '  ', ['False', ' True'])}`,
    /numbers the rows/,
  ],
  'pandas without an index': [`0,1,2,3\n${lines('@', ',')}`, /header/],
  'pandas without a header': [lines('#,@', ','), /numbers the rows/],
  'pandas as Markdown': [
    `|    |   0 |   1 |   2 |   3 |\n|---:|----:|----:|----:|----:|\n${lines('|  # |   @ |', ' |   ')}`,
    /header/,
  ],
  polars: [
    `shape: (3, 4)\n┌─────┬─────┐\n│ a ┆ b ┆ c ┆ d │\n│ --- ┆ --- ┆ --- ┆ --- │\n│ i64 ┆ i64 ┆ i64 ┆ i64 │\n╞═════╪═════╡\n${lines('│ @ │', ' ┆ ')}└─────┴─────┘`,
    /header/,
  ],
  'console.table': [
    `┌───┬───┐\n│ (index) │ 0 │ 1 │ 2 │ 3 │\n├───┼───┤\n${lines('│ # │ @ │', ' │ ')}└───┴───┘`,
    /numbers the rows/,
  ],
  psql: [` a | b | c | d\n---+---+---+---\n${lines(' @', ' | ')}(3 rows)\n`, /after the grid/],
  org: [`| c1 | c2 | c3 | c4 |\n|----+----+----+----|\n${lines('| @ |', ' | ')}`, /header/],
  'Markdown without names': [`|  |  |  |  |\n|-|-|-|-|\n${lines('|@|', '|')}`, /header/],
  'Markdown with a row for a header': [lines('| @ |', ' | ').replace('\n', '\n|:-:|:-:|:-:|:-:|\n'), /header as a row/],
  'TSV with labels': [`\tA\tB\tC\tD\n${lines('r§\t@', '\t')}`, /numbers the rows/],
  'CSV with named rows': ['name,w,x,y,z\ntop,1,1,0,0\nmiddle,0,1,1,0\nbottom,0,1,1,1', /names the rows/],
  'CSV with remarks': [`a,b,c,d,Remarks\n${lines('@,checked', ',')}`, /last column/],
  'CSV with units': [`a,b,c,d\n-,-,-,-\n${lines('@', ',')}`, /title/],
  'CSV away from the corner': [`,,,,,\n${lines(',@,', ',')},,,,,\n`, /empty columns/],
  'TSV with blank rows': [`${lines('@', '\t')}\t\t\t\n`, /without tiles/],
  'numbered lines': [lines('Row §: @', ''), /numbers the rows/],
  'a height': [`3\n${lines('@', '')}`, /size/],
  'a width and a height': [`4 3\n${lines('@', ' ')}`, /size/],
  'a task': [`Sample Input 1\n3 4\n${lines('@', '')}\nSample Output 1\n2\n0 3\n`, /after the grid/],
  'a task with a list': [
    `Example 1:\n\nInput: grid = [${list('[@]')}]\nOutput: [0,3]\nExplanation: flip\nrow 0.`,
    /after the grid/,
  ],
  'a long string': [`grid = """\n${lines('@', '')}"""`, /title/],
  '# comments': [lines('# @', ' ').replace(/^\d/gm, '#'), /mark/],
  '-- comments': [lines('-- @', ' '), /mark/],
  '% comments': [lines('% @', ''), /mark/],
  'a block comment': [`/*\n${lines(' * @', ' ')} */`, /mark/],
  'a quotation': [lines('> @', ''), /mark/],
  YAML: [lines('- [@]', ', '), /mark/],
};
