<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="WriteVTKHDF" class="vtkWriteVTKHDF"
      label="Write VTKHDF" base_proxygroup="internal_writers"
      base_proxyname="VTKHDFRecording">
      <Documentation short_help="Record each step of any dataset in one VTKHDF file."
        long_help="Pass any dataset on, and add each step that it sees to one VTKHDF file.">
        Passes its input on unchanged, and adds each time step that it sees to one
        VTKHDF file. Steps are keyed by time, so they can be played in any order and any
        number of times. The file is complete after each step.
      </Documentation>

      @AnyInput@
      @AsStructuredGrid@
      @RecordedFile@

      <Hints>
        <ShowInMenu category="SimHDF"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>

    <SourceProxy name="WriteVTKHDFStructuredGrid" class="vtkWriteVTKHDFStructuredGrid"
      label="Write VTKHDF Structured Grid" base_proxygroup="internal_writers"
      base_proxyname="VTKHDFRecording">
      <Documentation short_help="Record each step of a grid in one VTKHDF file."
        long_help="Pass a grid on, and add each step that it sees to one VTKHDF file.">
        Passes its input on unchanged, and adds each time step that it sees to one
        VTKHDF StructuredGrid file. Steps are keyed by time, so they can be played in any order and any
        number of times. The file is complete after each step.
      </Documentation>

      @GridInput@
      @RecordedFile@

      <Hints>
        <ShowInMenu category="SimHDF"/>
        <RepresentationType view="RenderView" type="Surface"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
