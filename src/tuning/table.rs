//! Every constant that was chosen by measurement, with the range that a script may try. None bears on soundness.
//!
//! `python3 -m bench tune` reads this file and can write fitted values back, so keep to one row a line.

table! {
    // Sharing work among the engines.
    /// Work that the provers get before any other engine starts: enough for most small levels.
    head_start: u64 = 2_000_000, 200_000..=20_000_000;
    /// The same when any solution will do.
    head_start_for_any: u64 = 800_000, 10_000..=2_000_000;
    /// The share of an engine with little hope, where a full one is 100.
    least_engine_share: u64 = 4, 1..=40;
    /// The provers' share when any solution will do.
    proving_for_any: u64 = 4, 1..=50;
    /// The provers' share while there is no solution yet.
    proving_unsolved: u64 = 70, 10..=400;
    /// The provers' least share after that.
    least_proving: u64 = 40, 5..=400;
    /// The provers' share on a small board, where they find solutions too.
    proving_small: u64 = 300, 0..=2_000;
    /// The work after which they get it.
    proving_small_after: u64 = 30_000_000, 1_000_000..=1_000_000_000;
    /// A bound on moves is closing if it would meet the solution after this many doublings of the provers' work.
    closing_doublings: u64 = 8, 1..=64;
    /// The provers' share while it is. Farther off, the share falls with the square of the doublings.
    closing_share: u64 = 200, 50..=800;
    /// The shortener's least share when moves count.
    least_shortening: u64 = 100, 4..=400;
    /// When moves come first, it has all of that share only on a solution of this many.
    long_solution: u64 = 400, 50..=2_000;
    /// The same in pushes, when those come first.
    many_pushes: u64 = 300, 50..=2_000;
    /// The shortener's least share when only pushes count.
    least_shortening_of_pushes: u64 = 20, 4..=400;
    /// How much less a further first solution is worth than a shorter one.
    finding_discount: u64 = 4, 1..=20;
    /// The finders' least share once there is a solution.
    least_finding: u64 = 10, 1..=100;
    /// How fast an engine's share falls while it gains nothing.
    impatience: u64 = 24, 2..=200;
    /// The work of the `restricted` lane's first attempt. Each later one gets half as much again.
    restricted_work: u64 = 30_000_000, 3_000_000..=300_000_000;
    /// Its share once the pushes are proved and it looks for fewer moves.
    restricted_moves_share: u32 = 250, 0..=1_000;
    /// The work that a part of a level gets at first. It doubles after a round in which no part was solved.
    part_work: u64 = 2_000_000, 200_000..=20_000_000;
    /// The `parts` lane's share if no part had any boxes. It falls to 0 as the largest part comes to hold them all.
    parts_share: usize = 1_200, 100..=5_000;
    /// A near miss is bridged if at most this many boxes are astray.
    bridged_distance: u32 = 40, 0..=200;
    /// A closer takes it up if those and the areas that it closes off are at most this many.
    chased_distance: u32 = 50, 0..=200;
    /// In choosing a near miss, this is added to its distance.
    gap_base: u32 = 2, 0..=20;
    /// The sum grows by this much with each try by the same method.
    retry_percent: u32 = 300, 10..=1_000;
    /// For a closer it grows by this much with any other try.
    other_try_percent: u32 = 50, 0..=1_000;
    /// How much more work packing plans get in a bridge, or in a part that the player must leave.
    bridge_packing_boost: u32 = 5, 1..=20;
    /// The least work that a bridge gets.
    bridge_work: u64 = 4_000_000, 500_000..=100_000_000;
    /// It gets this much more for each box that is astray.
    bridge_box_work: u64 = 1_000_000, 0..=10_000_000;
    /// It also gets the lane's work so far over this.
    bridge_growth: u64 = 32, 1..=64;

    // Deadlocks.
    /// Positions that the first search of a corral may visit.
    corral_budget: usize = 50, 10..=400;
    /// The same for boxes that are tangled in the open.
    tangle_budget: usize = 100, 10..=800;
    /// Work before a finder starts to look for tangles.
    tangles_after: u64 = 10_000_000, 1_000_000..=100_000_000;
    /// The percentage of its work that it then adds for them.
    tangle_percent: i64 = 12, 1..=60;
    /// A search for tangles that finds one is charged this much of its work, in percent.
    fruitful_tangle_charge: i64 = 20, 1..=100;

    // Feature-space search.
    /// A seeded run adds up to this much to each square's distances, so that it breaks ties its own way.
    distance_noise: u64 = 3, 1..=12;
    /// How much more work packing plans get on a board with goal rooms.
    goal_room_boost: u32 = 9, 1..=20;
    /// How much more work the tinkerers get on a board that starts nearly solved.
    tinkering_boost: u32 = 30, 1..=100;
    /// Up to this many floor squares a search can see much of the game, and novelty does better than advice.
    small_floor: usize = 80, 40..=160;
    /// The work of a closer's first run.
    closing_run: u64 = 3_000_000, 500_000..=32_000_000;
    /// A closer's run lasts at least the lane's work so far divided by this.
    closing_growth: u64 = 16, 1..=128;
    /// The work of the first run of a lane with short runs.
    short_run: u64 = 8_000_000, 1_000_000..=64_000_000;
    /// The same for middling runs.
    middle_run: u64 = 16_000_000, 2_000_000..=128_000_000;
    /// The same for long runs.
    long_run: u64 = 60_000_000, 8_000_000..=480_000_000;
    /// A run lasts at least the lane's work so far divided by this.
    run_growth: u64 = 4, 1..=32;
    /// Runs also grow with the square of the boxes over this.
    boxes_per_plain_run: u64 = 32, 8..=128;
    /// One run in this many of a relay goes back to the start.
    runs_per_relay: u64 = 3, 1..=10;
    /// Work before a lane's best position is worth aiming at.
    post_after: u64 = 700_000, 100_000..=10_000_000;
    /// A cell that is chosen gets one turn, and one more for each this many that it has had, which keeps choosing cheap.
    turns_per_extra_turn: u32 = 16, 2..=128;
    /// How many dead or known moves an advisor may name before it gives up.
    advisor_tries: usize = 4, 1..=16;
    /// What a tinkerer counts for a move away from the last, in boxes off its aim.
    far_move_weight: u32 = 3, 1..=10;
    /// A gain goes to one of this many cells with the same features, so that one false gain cannot crowd out the rest.
    twin_cells: u64 = 6, 1..=24;
    /// About the most moves weighed at one position. Past it, boxes go only near by or onto planned squares.
    max_children: usize = 400, 50..=2_000;
    /// The least of those moves that one box gets.
    least_children_per_box: usize = 8, 2..=32;
    /// Past this many boxes, most positions are expanded only near their last move.
    many_boxes: usize = 32, 8..=128;
    /// One position in this many is expanded everywhere all the same.
    positions_per_full_expansion: u32 = 8, 1..=64;
    /// Work on a packing plan before an unfinished one is tried. After it, planning gets half as much as exploring.
    planning_head_start: u64 = 3_000_000, 300_000..=30_000_000;
    /// The most places to park one box that a packing plan queues.
    parking_choices: usize = 400, 50..=2_000;
    /// The percentage of its usual share that a lane has with no box placed.
    share_at_start: u64 = 40, 10..=100;
    /// The percentage that it gains by placing them all.
    share_to_gain: u64 = 800, 100..=3_000;
    /// The courier's share. It stands in for all the lanes that a large board slows down.
    courier_share: u32 = 600, 60..=3_000;

    // Insertion.
    /// The lane's share among the pushes that a proof leaves affordable, where it does far better than the others.
    restricted_insertion_share: u32 = 1_000, 100..=10_000;
    /// Once there is a solution, the shares of the other finders are divided by this.
    insertion_preference: u32 = 24, 1..=400;
    /// The price of troubling a kept box of average weight, in pushes.
    trouble_price: usize = 40, 5..=400;
    /// The price of a walk that the kept boxes bar.
    walk_price: usize = 80, 5..=800;
    /// A price is multiplied or divided by up to this, at random.
    price_noise_percent: usize = 370, 100..=2_000;
    /// How often a box is carried by pulls.
    backward_percent: usize = 60, 0..=100;
    /// An insertion is given up after this many more failed repairs than good ones.
    carry_patience: u32 = 4, 1..=10;
    /// The most pushes before the gap that a repair takes in. Each failure doubles it.
    repair_back: usize = 32, 4..=512;
    /// The same for the runs after the next trouble.
    repair_ahead: usize = 8, 1..=64;
    /// How often a repair takes in the whole plan.
    whole_repair_percent: usize = 2, 0..=50;
    /// After each failure, a repair may leave the box this much dearer to finish with.
    repair_leniency: u32 = 5, 0..=80;
    /// The most boxes that a repair lifts at first.
    repair_boxes: usize = 4, 2..=16;
    /// It may lift one more after this many failed insertions, up to four more.
    failures_per_extra_box: usize = 30, 1..=10_000;
    /// The pushes that it may add, besides twice the new box's distance.
    repair_slack: u32 = 30, 4..=200;
    /// Its nodes, besides two for each push of its window.
    repair_nodes: usize = 400, 50..=10_000;
    /// It is given up after this many searches have run out of nodes.
    long_searches: u32 = 3, 1..=10;
    /// After this many failed insertions, one box is forced in.
    failures_per_force: usize = 2, 1..=20;
    /// The windows that are shortened after an insertion that needed a repair.
    shakes: usize = 3, 0..=40;
    /// The nodes for each, besides two for each push of its window.
    shake_nodes: usize = 150, 10..=2_000;
    /// Its first share when the length of a solution counts, as a percentage of the usual one.
    short_insertion_percent: u32 = 440, 100..=2_000;
    /// The lane's share starts to grow after this much work.
    insertion_grows_after: u64 = 20_000_000, 1_000_000..=10_000_000_000;
    /// It grows by this much times the square of the doublings of its work.
    insertion_growth_percent: u32 = 250, 0..=1_000;
    /// The most pushes that a window to shorten reaches either way.
    shake_radius: usize = 100, 8..=5_000;

    // Shortening.
    /// The share of the lane that tidies the walks when only pushes are asked for.
    tidying_share: u32 = 10, 1..=100;
    /// A step of distance between boxes, in the units of their relatedness.
    relatedness_step: usize = 3, 1..=12;
    /// Relatedness is blurred by up to this much, so that the same push gets different company each time.
    relatedness_blur: usize = 12, 2..=48;
    /// A task gets one node for this much earlier work, so that the quick gains come first.
    work_per_node: u64 = 10_000, 1_000..=100_000;
    /// One task in this many is built round any push, and the others round a detour.
    unfocused: usize = 5, 1..=20;
    /// How often the detours are the pushes whose tolls the proof does not force.
    steering_percent: usize = 50, 0..=100;
    /// One task in this many pays no heed to walks that do not count, and so reorders more freely.
    untidy: usize = 3, 1..=12;
    /// Work without a gain, for each push, after which a descent may give way to another.
    stall: u64 = 500_000, 20_000..=5_000_000;
    /// Work without a gain, for each push, after which shortening rests.
    shortening_patience: u64 = 50_000_000, 5_000_000..=2_000_000_000;
    /// After a proof of the best counts, the work for each push that goes to the counts which break ties.
    tie_break_work: u64 = 1_000_000, 10_000..=100_000_000;
    /// A task may make the solution about this many sixteenths of a move longer when a descent begins.
    temperature: usize = 48, 0..=2_000;
    /// The work for each push over which a descent that counts walks cools.
    cooling_work: u64 = 300_000, 10_000..=10_000_000;
    /// It cools for at least the lane's work so far over this.
    cooling_growth: u64 = 10, 1..=1_000;
    /// Work without a gain, for each push, after which it then ends.
    walk_stall: u64 = 100_000, 20_000..=5_000_000;
    /// The part of the work that goes to reordering pushes when walks count, in percent.
    reordering_percent: u64 = 20, 0..=90;
    /// The fewest pushes that are reordered at once.
    least_reordered: usize = 30, 4..=500;
    /// The most.
    most_reordered: usize = 500, 30..=5_000;
    /// A reordering begins at from one to three times this temperature.
    reordering_heat: usize = 14, 1..=200;
    /// It gets up to one sweep over its window for this much earlier work.
    work_per_sweep: u64 = 2_000_000, 10_000..=100_000_000;
    /// It gets no more sweeps than this.
    most_sweeps: u64 = 150, 1..=100_000;
    /// The local minima that a lane keeps.
    population: usize = 4, 1..=32;
    /// A descent starts from the best of this many that are drawn from them.
    tournament: usize = 3, 1..=16;
    /// A first solution gets a descent if it has at most this many more pushes than any of them, in percent.
    original_percent: u64 = 25, 0..=1_000;
    /// It gets one at once if it has this many fewer than the best solution.
    switching_percent: u64 = 6, 1..=100;
    /// How often a descent from a local minimum begins by taking boxes out and inserting them again.
    kick_percent: usize = 50, 0..=100;
    /// The most boxes that it takes out, in percent.
    kick_boxes_percent: usize = 40, 5..=100;
    /// The work for each push that inserting them may take.
    kick_work: u64 = 200_000, 10_000..=10_000_000;
    /// The first share of the search for the fewest pushes when moves come first, where the shortener's is 100.
    fewest_pushes_share: u64 = 200, 0..=2_000;
    /// It has halved after this much work for each push.
    fewest_pushes_work: u64 = 300_000, 10_000..=10_000_000;

    // Proving.
    /// The work that the provers get before `priced` starts.
    priced_after: u64 = 1_000_000, 100_000..=20_000_000;
    /// The same for `astar-backward`.
    backward_after: u64 = 1_000_000, 0..=10_000_000;
    /// The same for `bae`.
    bae_after: u64 = 4_000_000, 400_000..=40_000_000;
    /// The same for `strict` and `partition`.
    strict_after: u64 = 20_000_000, 2_000_000..=200_000_000;
    /// The same for `balance`.
    balance_after: u64 = 20_000_000, 2_000_000..=200_000_000;
    /// The same for the copies of lanes that other threads run.
    copies_after: u64 = 50_000_000, 5_000_000..=500_000_000;
    /// The share of a prover whose bound is far behind, where the usual one is 100.
    least_prover_share: u64 = 4, 1..=50;
    /// Each two pushes that a bound is behind add this to the divisor of its share.
    lag_weight: u64 = 3, 1..=16;
    /// A bound is far behind if it lacks more than this much of the best.
    far_behind_percent: u64 = 4, 1..=20;
    /// A*'s share on a small board, as a percentage of its usual one.
    astar_small_percent: u32 = 600, 50..=2_000;
    /// The same for `bae`.
    bae_small_percent: u32 = 100, 25..=800;
    /// A*'s expansions before it takes frozen boxes for walls.
    walls_after: u64 = 250, 25..=1_000_000_000;
    /// The work for each state that it may then spend on tables of distances round them.
    walls_work: u64 = 130, 10..=2_000;
    /// A*'s expansions before corral searches start to pay.
    astar_learns_after: u64 = 2_000, 200..=20_000;
    /// The same for the positions that the search over moves has stored.
    moves_learns_after: u64 = 20_000, 2_000..=200_000;
    /// The work that the search of one subset of a penalty may take.
    subset_work: u64 = 100_000, 10_000..=1_000_000;
    /// How many older penalties are set aside from a new one before its single boxes are.
    parts_first: usize = 8, 0..=32;
    /// How many are then set aside by a search.
    parts_searched: usize = 3, 0..=32;
    /// A move's rank grows with its distance from the last, and by this much for each toll that it is known to cost.
    rank_per_toll: u32 = 100, 10..=400;
    /// It grows by this much for each toll that it leaves to pay.
    rank_per_toll_left: u32 = 30, 1..=200;
    /// It grows by this much if its box is in no penalty.
    rank_if_innocent: u32 = 20, 1..=200;
    /// It grows by up to this much at random, in any order but the usual one.
    rank_noise: u32 = 24, 2..=200;
    /// A search for disjoint penalties tries this many before it settles for the best so far.
    packing_steps: u32 = 60, 10..=400;
    /// The penalty search goes back to its root after this much work.
    deepening_restart: u64 = 3_000_000, 300_000..=30_000_000;
    /// The work that `priced`'s backward game may take.
    packing_work: u64 = 40_000_000, 4_000_000..=400_000_000;
    /// Its forward game raises the bound faster than any other lane, and gets this many shares.
    clearing_boost: u32 = 3, 1..=12;
    /// The work that its first plan gets. Each later plan gets this much more than the one before.
    guided_work: u64 = 10_000_000, 1_000_000..=100_000_000;
    /// Its share halves after this many plans have failed.
    guided_patience: usize = 8, 1..=64;
    /// A game of `partition` gets this much work, and a part of the lane's work so far.
    game_work: u64 = 1_000_000, 100_000..=10_000_000;
    /// That part is the work over this.
    game_work_divisor: u64 = 20, 2..=200;
    /// The same for the most that a game can earn by gaining.
    longest_game_divisor: u64 = 2, 1..=20;
    /// An exact game is seldom won, so its work is divided by this.
    exact_game_divisor: u64 = 4, 1..=16;
    /// How often a game's prices are on its own targets.
    own_prices_percent: usize = 75, 10..=100;
    /// How often they are those that last did best.
    remembered_percent: usize = 30, 1..=100;
    /// How often a relaxed backward game has a horizon.
    parking_percent: usize = 50, 0..=100;
    /// The farthest that it is at first.
    first_horizon: usize = 6, 1..=30;
    /// How often a relaxed backward game is swept.
    sweep_percent: usize = 50, 0..=100;
    /// The most states of a sweep, which bounds the size of its proof.
    sweep_states: usize = 100_000, 1_000..=1_000_000;
    /// How many refinements of a swept game may fail to raise the bound.
    sweeping_patience: u32 = 16, 1..=200;
    /// How many refinements in a row may fail to raise the bound.
    refining_patience: u32 = 8, 1..=32;
    /// A game that gains may go on until it has had this many times the work.
    refining_extension: u64 = 3, 1..=12;
}

/// Each finder's part of its engine's work: on most boards, and on small ones.
pub(super) const SHARES: &[(&str, [u32; 2])] = &[
    ("insertion", [50, 15]),
    ("bridge", [650, 50]),
    ("insertion-chaser", [60, 30]),
    ("insertion-chaser-backward", [60, 30]),
    ("closer", [110, 20]),
    ("eager-closer", [110, 20]),
    ("eager-closer-backward", [160, 20]),
    ("packer", [9, 7]),
    ("opener-backward", [40, 18]),
    ("chaser-forward", [129, 40]),
    ("opener-forward", [31, 14]),
    ("chaser-backward", [176, 73]),
    ("loosener-backward", [18, 42]),
    ("eager-chaser", [98, 157]),
    ("approacher-backward", [27, 14]),
    ("unpacker-backward", [27, 18]),
    ("repacker-forward", [37, 22]),
    ("steady-packer", [15, 37]),
    ("greedy-forward", [4, 12]),
    ("greedy-backward", [4, 12]),
    ("direct", [6, 4]),
    ("wriggler", [12, 675]),
    ("tinkerer-forward", [5, 2]),
    ("tinkerer-backward", [10, 5]),
    ("approacher-forward", [22, 14]),
    ("unpacker-forward", [13, 11]),
    ("repacker-backward", [25, 25]),
    ("novel-direct", [11, 18]),
    ("focused-packer", [146, 45]),
    ("focused-packer-backward", [41, 12]),
    ("eager-chaser-backward", [66, 110]),
    ("wriggler-backward", [10, 170]),
];
