"""The runs behind each table: a result file's name, and the program's flags."""

SHAPES = ["short", "narrow", "long", "skewed", "giant"]
RECTANGLES = ["8192x16384", "11585x11585", "2033602x66"]
GENERAL_LAYOUTS = "flat,slab2,slab3,pitched,dense,dense-columns,sliced"

Runs = dict[str, list[str]]


def speed_runs() -> Runs:
    tuned = "--variants tuned"
    runs = {name: f"--scenario {name} --layouts flat,slab2 --peers {tuned}" for name in SHAPES}
    for shape in RECTANGLES:
        runs[shape] = f"--shape {shape} --layouts dense --kernels stencil,col_sum {tuned}"
    runs |= {
        "0..256": f"--shape 1000000x0..256 --layouts flat --kernels row_sum {tuned}",
        "transfer": f"--shape 1048576x256 --layouts flat --kernels scale {tuned}",
        "zero-arrays": "--scenario zero-arrays",
        "fragments": "--scenario fragments --shape 516000x1..64x4 --layouts slab3 "
        f"--kernels scale {tuned}",
        "matrix": "--scenario matrix --benchmark_filter=/deep2/textbook|/slab2/tuned",
    }
    return {f"speed-{name}": flags.split() for name, flags in runs.items()}


def general_runs() -> Runs:
    """Awkward shapes of 20 to 80 MiB."""
    shapes = {
        "odd-width": "16760x1001",
        "f64": "260000x0..64 --type f64",
        "bimodal": "160000x1..4@95+1000..3000@5",
        "mostly-empty": "8000000x0@98+1..200@2",
        "half-empty": "120000x0@50+300@50",
        "sparse-short": "3000000x0@80+5..17@20",
        "bimodal-f64": "1300000x0..4@90+1..60@10 --type f64",
        "uneven-box": "250000x4..12x4",
        "thin": "5600000x3",
        "short": "1300000x0..8",
        "short-f64": "1400000x6 --type f64",
        "square": "90000x100",
        "nearly-equal": "75000x130..170",
        "wide": "1000x20000",
        "box": "256x255x257",
        "narrow-box": "256x512x127",
        "f64-box": "4000x64x33 --type f64",
        "ragged-box": "32000x1..64x0..32",
        "strings": "2000000x1..64 --type char",
        "long-strings": "30000x0..3000 --type char",
        "mixed-strings": "400000x0..64@99+5000..20000@1 --type char",
    }
    return {
        f"general-{name}": f"--shape {shape} --layouts {GENERAL_LAYOUTS} --kernels all".split()
        for name, shape in shapes.items()
    }


def scaling_runs() -> Runs:
    """1 GiB, and 10 GiB, which is more than 2^31 elements."""
    flags = "--layouts flat,slab2 --variants tuned --kernels scale,row_sum"
    return {f"scaling-{gib:02}": f"--shape {gib << 21}x0..256 {flags}".split() for gib in (1, 10)}
