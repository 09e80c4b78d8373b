// All that is behind everything else: the bare ground, the skyline and the sky.

in vec2 screen;

out vec4 result;

const int HILLS = 1, PEAKS = 2, TOWERS = 3;
const float TAU = 6.2831853;

// Heights along the horizon, which repeat after a whole turn.
float ridge(float turn, float bumps) {
    float at = turn * bumps, share = fract(at);
    float left = hash(vec2(mod(floor(at), bumps), bumps) * 9.0);
    float right = hash(vec2(mod(floor(at) + 1.0, bumps), bumps) * 9.0);
    if (int(mood.x) == TOWERS) return left;
    return mix(left, right, int(mood.x) == PEAKS ? share : smoothstep(0.0, 1.0, share));
}

float noise(vec2 point) {
    vec2 cell = floor(point), share = smoothstep(0.0, 1.0, fract(point));
    vec2 low = vec2(hash(cell), hash(cell + vec2(1.0, 0.0)));
    vec2 high = vec2(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0));
    return mix(mix(low.x, low.y, share.x), mix(high.x, high.y, share.x), share.y);
}

vec3 ground(vec2 way, float drop) {
    float far = eye.z / drop;
    vec2 at = eye.xy + way * far;
    float mown = clamp(sin((at.x + at.y) / 26.0) * 600.0 / far, -1.0, 1.0);
    vec3 colour = rgb(tints.w) * (1.0 + 0.035 * mown * exp(-far / 1200.0));
    if (map.z > 0.0) {
        vec2 off = abs(fract(at / map.z + 0.5) - 0.5) * map.z;
        float line = 1.0 - smoothstep(0.5, 1.0 + far * far / eye.z / 900.0, min(off.x, off.y));
        colour = mix(colour, vec3(0.44, 0.53, 0.84), 0.3 * line * exp(-far / 600.0));
    }
    bool outside = min(at.x, at.y) < 0.0 || at.x > map.x || at.y > map.y;
    return fogged(colour * (outside && map.w > 0.0 ? 0.4 : 1.0), far);
}

vec3 air(vec2 way, float rise, float turn) {
    vec3 colour = mix(rgb(tints.y), rgb(tints.x), 1.0 - exp(-rise * 5.5));
    float from_sun = length(vec2((fract(turn + 0.47) - 0.5) * TAU, rise - 0.24));
    colour += vec3(1.0, 0.85, 0.6) * exp(-from_sun * 7.0) * mix(0.5, 0.2, mood.y);
    colour = mix(colour, vec3(1.0, 0.98, 0.88), 1.0 - smoothstep(0.046, 0.05, from_sun));
    if (mood.y > 0.0) {
        vec2 grid = vec2(turn * TAU, rise) * 70.0;
        float star = 1.0 - smoothstep(0.04, 0.14, length(fract(grid) - 0.5));
        return colour + star * step(0.93, hash(floor(grid))) * min(1.0, rise * 5.0);
    }
    vec2 high = way / (rise + 0.14) * 1.3 + 40.0 + mood.z * 0.02;
    float cloud = noise(high) * 0.6 + noise(high * 2.3) * 0.27 + noise(high * 5.1) * 0.13;
    vec3 white = mix(vec3(1.0), rgb(tints.y), smoothstep(0.62, 0.85, cloud) * 0.7);
    return mix(colour, white, smoothstep(0.55, 0.63, cloud) * smoothstep(0.02, 0.12, rise));
}

vec3 range(vec3 behind, float rise, float turn, float bumps, float tallest, float clear) {
    int kind = int(mood.x);
    float rough = ridge(turn, bumps * (kind == TOWERS ? 5.0 : 4.0));
    float top = tallest * (0.15 + 0.65 * ridge(turn, bumps) + (kind == HILLS ? 0.12 : 0.3) * rough);
    vec3 colour = rgb(tints.z);
    if (kind == PEAKS) {
        float snow = smoothstep(0.0, 0.004, rise - tallest * (0.25 + 0.3 * (1.0 - rough)));
        float slope = ridge(turn + 0.002 + (top - rise) * 0.03, bumps) - ridge(turn, bumps);
        colour = mix(colour, vec3(1.0), snow) * (slope > 0.0 ? vec3(1.0) : vec3(0.62, 0.72, 0.95));
    }
    if (kind == TOWERS) {
        vec2 grid = vec2(turn * TAU, rise) * 170.0;
        float pane = step(0.45, fract(grid.x)) * step(0.5, fract(grid.y));
        colour += vec3(0.9, 0.7, 0.4) * mood.y * pane * step(0.72, hash(floor(grid)));
    }
    colour = mix(rgb(tints.y), colour, clear * (0.35 + 0.65 * smoothstep(0.0, 0.06, rise)));
    return mix(colour, behind, smoothstep(-0.001, 0.001, rise - top));
}

void main() {
    vec2 ray = turned(vec2(screen.x, screen.y - lens.z) / lens.xy, -lens.w);
    vec2 way = turned(normalize(vec2(1.0, ray.x)), eye.w);
    float rise = ray.y / length(vec2(1.0, ray.x)), turn = fract(atan(way.y, way.x) / TAU);
    vec3 colour;
    if (rise < 0.0) {
        colour = ground(way, -rise);
    } else {
        colour = air(way, rise, turn);
        if (mood.x > 0.0 && rise < 0.3) {
            float scale = int(mood.x) == HILLS ? 0.17 : 0.25;
            colour = range(colour, rise, turn, int(mood.x) == HILLS ? 17.0 : 29.0, scale, 0.7);
            colour = range(colour, rise, turn, 23.0, scale * 0.5, 0.9);
        }
    }
    // Under turbo, streaks run out from where the road vanishes.
    float spoke = atan(ray.y, ray.x) * 24.0, luck = hash(vec2(floor(spoke) * 13.0, 5.0));
    float streak = step(0.75, fract(length(ray) * 0.8 - mood.z * 3.0 + luck * 9.0));
    streak *= (1.0 - smoothstep(0.0, 0.12, abs(fract(spoke) - 0.5))) * step(0.55, luck);
    result = vec4(mix(colour, vec3(1.0), 0.5 * mood.w * streak * smoothstep(0.3, 0.7, length(ray))), 1.0);
}
