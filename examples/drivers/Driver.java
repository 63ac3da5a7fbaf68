// Runs a LeetCode 1263 solution on one grid a line: javac Driver.java Solution.java && java Driver
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Driver {
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null;) {
            String[] rows = line.replaceAll("[^#.SBT\\]]", "").split("]");
            char[][] grid = new char[rows.length][];
            for (int row = 0; row < rows.length; row++) grid[row] = rows[row].toCharArray();
            System.out.println(new Solution().minPushBox(grid));
        }
    }
}
