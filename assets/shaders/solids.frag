// Each triangle is lit flat. The output is premultiplied.

uniform sampler2D picture;

in vec3 spot;
in vec3 local;
flat in vec4 colour;
flat in int material;

out vec4 result;

const int GLASS = 4, GLOW = 8, WINDOWS = 11, CHEQUER = 12, ARROW = 13, PICTURE = 14, SHADE = 15;

vec3 windows(vec3 wall, float far) {
    vec2 grid = local.xz / vec2(15.0, 19.0), cell = floor(grid), within = abs(fract(grid) - 0.5);
    float pane = step(within.x, 0.3) * step(within.y, 0.27) * step(1.0, cell.y);
    float luck = hash(cell * 7.0);
    vec3 lit = mix(vec3(1.0, 0.83, 0.45), vec3(0.45, 0.9, 1.0), step(0.85, luck));
    vec3 glass = mix(mix(rgb(tints.x), wall, 0.5), mix(wall * 0.5, lit, step(0.5, luck)), mood.y);
    vec3 front = mix(wall, glass, mix(pane, 0.25, smoothstep(900.0, 2200.0, far)));
    vec3 neon = mix(vec3(1.0, 0.3, 0.75), vec3(0.2, 0.9, 1.0), step(0.5, hash(colour.rg * 99.0)));
    return mix(front, neon, mood.y * step(2.96, local.y));
}

// A triangle has one material, so derivatives are sound within these branches.
vec3 lit(float far) {
    vec3 normal = normalize(cross(dFdx(spot), dFdy(spot)));
    normal = faceforward(normal, spot - vec3(0.0, 0.0, eye.z), normal);
    vec3 paint = colour.rgb * (0.74 + 0.3 * dot(normal, SUN) + 0.1 * normal.z);
    if (material == GLASS) return paint + rgb(tints.y) * 0.3 * smoothstep(0.5, 0.95, local.z);
    if (material == WINDOWS) return windows(paint, far);
    return paint;
}

vec4 patterned() {
    if (material == CHEQUER) {
        float square = mod(floor(local.y / 12.0) + floor(local.z / 12.0 + 0.34), 2.0);
        return vec4(vec3(0.08 + 0.88 * square), 1.0);
    }
    if (material == ARROW)
        return fract((local.x + abs(local.z - 2.0)) / 1.5) < 0.45 ? vec4(1.0) : colour;
    vec4 drawn = texture(picture, vec2(0.5 + local.y / 2.0, 1.0 - local.z / 2.0));
    if (drawn.a < 0.3) discard;
    return vec4(drawn.rgb / drawn.a, colour.a);
}

void main() {
    float far = length(spot.xy);
    vec4 paint = colour;
    if (material < GLOW || material == WINDOWS) paint.rgb = lit(far);
    else if (material == SHADE) paint.a *= 1.0 - smoothstep(0.3, 1.0, length(local.xy));
    else if (material > WINDOWS) paint = patterned();
    result = vec4(fogged(paint.rgb, far), 1.0) * paint.a;
}
