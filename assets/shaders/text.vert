#version 330
// One quad for each line of text, copied pixel for pixel from the atlas.

uniform vec2 window;

in vec2 corner;
in vec2 place;
in vec4 source;  // x, y, width and height in the atlas

out vec2 texel;

void main() {
    texel = source.xy + corner * source.zw;
    vec2 clip = (place + corner * source.zw) / window * 2.0 - 1.0;
    gl_Position = vec4(clip.x, -clip.y, 0.0, 1.0);
}
