void main() {
  float wave = sin(length(gl_FragCoord.xy / u_resolution - 0.5) * rings * 12.0 - u_time);
  gl_FragColor = vec4(vec3(0.5 + (inverted ? -0.5 : 0.5) * wave), 1.0);
}
